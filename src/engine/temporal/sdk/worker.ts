import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createRequire } from "node:module";
import { join } from "node:path";
import type * as ActivitySdk from "@temporalio/activity";
import type * as WorkerSdk from "@temporalio/worker";
import type { ActivityHandlers, Heartbeat, Serve, WorkerFailure } from "../protocol.ts";
import { type Activities, HELD, type WorkerClaim } from "./names.ts";

const HEARTBEAT_MS = 4000;
/** How long a workflow waits for the worker that has it in memory, which may be dead. */
const STICKY_MS = 3000;

function activitiesOf(
  { Context, ApplicationFailure }: typeof ActivitySdk,
  handlers: ActivityHandlers,
  ownQueue: string,
): Activities {
  function toActivityError({ code, isFinal }: WorkerFailure): Error {
    return Object.assign(ApplicationFailure.create({ message: code, type: code, nonRetryable: isFinal }), {
      stack: "",
    });
  }

  async function withHeartbeat<Result>(
    body: (heartbeat: (next: Heartbeat) => void) => Promise<Result>,
  ): Promise<Result> {
    const context = Context.current();
    let last: Heartbeat | undefined;
    const timer = setInterval(() => context.heartbeat(last), HEARTBEAT_MS / 4);
    try {
      return await body((next) => {
        last = next;
      });
    } finally {
      clearInterval(timer);
    }
  }

  return {
    async hold(input, attempt) {
      const { info, client, cancellationSignal: signal } = Context.current();
      const { workflowId = "", runId } = info.workflowExecution ?? {};
      const offer = (lease: string): Promise<boolean> =>
        client.workflow
          .getHandle(workflowId, runId)
          .signal<[WorkerClaim]>(HELD, { attempt, queue: ownQueue, lease })
          .then(
            () => true,
            () => false,
          );
      const failure = await withHeartbeat((heartbeat) =>
        handlers.hold(info.taskQueue, input, { signal, heartbeat, offer }),
      );
      if (failure) throw toActivityError(failure);
    },
    async advance(request) {
      const reply = await withHeartbeat(() => handlers.advance(request, Context.current().cancellationSignal));
      if ("code" in reply) throw toActivityError(reply);
      return reply;
    },
    interrupt: async (lease) => handlers.interrupt(lease),
  };
}

export const serve: Serve = async (sdk, { server, queues, jobs, handlers, signal, onReady, onTrouble }) => {
  const { Runtime, DefaultLogger, NativeConnection, Worker, bundleWorkflowCode }: typeof WorkerSdk =
    sdk("@temporalio/worker");
  // The packages that it depends on may be nested in it, and there must be one copy of each.
  const inner = createRequire(sdk.resolve("@temporalio/worker"));
  const logger = new DefaultLogger("ERROR", ({ message, meta }) => onTrouble([message, meta?.error].join(" ")));
  Runtime.install({ logger, shutdownSignals: [], telemetryOptions: { logging: { filter: "ERROR", forward: {} } } });
  const { address, namespace, apiKey, tls } = server;
  const connection = await NativeConnection.connect({ address, apiKey, tls });
  // An open connection keeps the process alive, and cannot be closed once a worker has been made on it.
  await connection.workflowService.describeNamespace({ namespace }).catch(async (error) => {
    await connection.close();
    throw error;
  });
  const workflowBundle = await bundleWorkflowCode({
    workflowsPath: join(__dirname, "workflow.cjs"),
    logger,
    webpackConfigHook(config) {
      const modules = [...(config.resolve?.modules ?? []), ...(inner.resolve.paths("@temporalio/workflow") ?? [])];
      return { ...config, resolve: { ...config.resolve, modules } };
    },
  });
  const ownQueue = `donewhen-worker-${randomUUID()}`;
  const { hold, ...steps } = activitiesOf(inner("@temporalio/activity"), handlers, ownQueue);
  const shared = { connection, namespace, maxHeartbeatThrottleInterval: HEARTBEAT_MS };
  const workers = await Promise.all([
    Worker.create({
      ...shared,
      taskQueue: ownQueue,
      activities: steps,
      maxConcurrentActivityTaskExecutions: 2 * jobs * queues.length,
      maxConcurrentActivityTaskPolls: 2,
    }),
    ...queues.map((taskQueue) =>
      Worker.create({
        ...shared,
        taskQueue,
        workflowBundle,
        activities: { hold },
        maxConcurrentActivityTaskExecutions: jobs,
        maxConcurrentActivityTaskPolls: 1,
        maxConcurrentWorkflowTaskPolls: 2,
        maxCachedWorkflows: 100,
        stickyQueueScheduleToStartTimeout: STICKY_MS,
      }),
    ),
  ]);
  const running = workers.map((worker) => worker.run());
  onReady();
  await Promise.race([signal.aborted || once(signal, "abort"), ...running]).catch(() => {});
  for (const worker of workers) if (worker.getState() === "RUNNING") worker.shutdown();
  await Promise.allSettled(running);
  await connection.close();
  await Promise.all(running);
};
