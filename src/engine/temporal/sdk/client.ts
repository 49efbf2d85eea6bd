import type * as ClientSdk from "@temporalio/client";
import type { Connect, WorkflowStatus } from "../protocol.ts";
import { WORKFLOW } from "./names.ts";

const CALL_TIMEOUT_MS = 10_000;
/** A poll lasts a minute, and the server lists a dead worker's for five. */
const FRESH_POLL_S = 90;
const WORKFLOW_QUEUE = 1;
const ACTIVITY_STARTED = 2;

export const connect: Connect = async (sdk, { address, namespace, apiKey, tls, isLoopback }) => {
  const temporal: typeof ClientSdk = sdk("@temporalio/client");
  const { Client, Connection, WorkflowNotFoundError, WorkflowExecutionAlreadyStartedError } = temporal;
  // A proxy would carry what is not encrypted off the machine.
  const channelArgs = isLoopback ? { "grpc.enable_http_proxy": 0 } : {};
  const connection = await Connection.connect({ address, apiKey, tls, channelArgs, connectTimeout: CALL_TIMEOUT_MS });
  const { workflow } = new Client({ connection, namespace });

  /** Undefined where it fails in the way that is expected. */
  function call<Result>(
    body: () => Promise<Result>,
    expected?: new (...args: never[]) => Error,
  ): Promise<Result | undefined> {
    return connection.withDeadline(Date.now() + CALL_TIMEOUT_MS, body).catch((error) => {
      if (expected && error instanceof expected) return undefined;
      throw error;
    });
  }

  async function failureCodeOf(id: string): Promise<string | undefined> {
    try {
      await call(() => workflow.getHandle(id).result());
      return undefined;
    } catch (error) {
      if (!(error instanceof temporal.WorkflowFailedError)) throw error;
      return (error.cause instanceof temporal.ApplicationFailure && error.cause.type) || undefined;
    }
  }

  return {
    async hasWorker(name) {
      const asked = { namespace, taskQueue: { name }, taskQueueType: WORKFLOW_QUEUE };
      const queue = await call(() => connection.workflowService.describeTaskQueue(asked));
      const since = Date.now() / 1000 - FRESH_POLL_S;
      return (queue?.pollers ?? []).some(({ lastAccessTime }) => Number(lastAccessTime?.seconds) > since);
    },
    async start(taskQueue, input) {
      const options = { taskQueue, workflowId: input.id, workflowIdReusePolicy: "REJECT_DUPLICATE" } as const;
      await call(() => workflow.start(WORKFLOW, { ...options, args: [input] }), WorkflowExecutionAlreadyStartedError);
    },
    async look(id): Promise<WorkflowStatus> {
      const seen = await call(() => workflow.getHandle(id).describe(), WorkflowNotFoundError);
      if (!seen) return { status: "absent" };
      if (seen.status.name !== "RUNNING")
        return { status: "closed", failureCode: seen.status.name === "FAILED" ? await failureCodeOf(id) : undefined };
      const hold = seen.raw.pendingActivities?.find(({ activityType }) => activityType?.name === "hold");
      const [details] = hold?.heartbeatDetails?.payloads ?? [];
      const heartbeat = details && temporal.defaultPayloadConverter.fromPayload(details);
      return { status: "running", isHeld: hold?.state === ACTIVITY_STARTED, heartbeat };
    },
    async interrupt(id) {
      await call(() => workflow.getHandle(id).cancel(), WorkflowNotFoundError);
    },
    async terminate(id) {
      await call(() => workflow.getHandle(id).terminate("interrupted"), WorkflowNotFoundError);
    },
    close: () => connection.close(),
  };
};
