import type { EventEmitter } from "node:events";

/**
 * Hands `meet` each emitter below this prototype that is about to emit, until the returned function is called.
 * A getter, unlike a wrapper, leaves no frame in stack traces.
 */
export function watchEmitters(prototype: EventEmitter, meet: (emitter: EventEmitter) => void): () => void {
  const own = Object.getOwnPropertyDescriptor(prototype, "emit");
  let meeting = false;
  function get(this: EventEmitter): unknown {
    if (!meeting) {
      meeting = true;
      try {
        meet(this);
      } finally {
        meeting = false;
      }
    }
    return own ? own.value : Reflect.get(Object.getPrototypeOf(prototype), "emit", this);
  }
  function set(this: EventEmitter, value: unknown): void {
    if (this === prototype && own) own.value = value;
    else Object.defineProperty(this, "emit", { value, writable: true, configurable: true, enumerable: true });
  }
  Object.defineProperty(prototype, "emit", { get, set, configurable: true, enumerable: own?.enumerable });
  return () => {
    if (Object.getOwnPropertyDescriptor(prototype, "emit")?.get !== get) return;
    if (own) Object.defineProperty(prototype, "emit", own);
    else Reflect.deleteProperty(prototype, "emit");
  };
}
