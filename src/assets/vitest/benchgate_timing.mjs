// Measures one row in vitest's worker. tinybench would run until its samples add up to a time, and then sort them all.
// A deadline is cheaper, and keeps the sides of a duet in step.
import fs from "node:fs";
import {Session} from "node:inspector/promises";
import path from "node:path";
import {performance} from "node:perf_hooks";
import v8 from "node:v8";

// All times are in milliseconds. V8 takes about 100 to optimise code that mostly calls built-in functions.
const WARM_UP = 150;
// Long enough to hide the clock's cost, and so short that few samples are interrupted.
const SHORTEST_SAMPLE = 0.05;
const PROFILE_INTERVAL = 0.5;

const MOST_CALLS_IN_A_SAMPLE = 1 << 16;
const SCHEDULER = "/proc/thread-self/schedstat";

// These must go on working when a benchmark fakes the timers.
const now = performance.now.bind(performance);
const {setImmediate} = globalThis;

export const currentRequest = () => JSON.parse(fs.readFileSync(process.env.BENCHGATE_VITEST_REQUEST, "utf8"));
export const record = (request, row) => fs.appendFileSync(request.records, JSON.stringify(row) + "\n");

function timeCalls(task, calls) {
  const start = now();
  for (let i = 0; i < calls; i++) task.fn();
  return (now() - start) / calls;
}

async function timeAwaitedCalls(task, calls) {
  const start = now();
  for (let i = 0; i < calls; i++) await task.fn();
  return (now() - start) / calls;
}

// V8 would inline the first row into these loops, and so make its time depend on which rows were chosen.
for (const fn of [() => 1, () => 2, () => 3]) {
  timeCalls({fn}, 500);
  await timeAwaitedCalls({fn}, 50);
}

// Gives a function that takes one sample, and the time of the one call that showed how to do that.
async function samplerFor(task, mode) {
  const {beforeEach, afterEach} = task.opts;
  await beforeEach?.call(task, mode);
  const start = now(), returned = task.fn(), value = await returned, first = now() - start;
  await afterEach?.call(task, mode);
  const timesItself = typeof value?.overriddenDuration === "number";
  const timeAsItSays = async () => (await task.fn()).overriddenDuration;
  const time = timesItself ? timeAsItSays : typeof returned?.then === "function" ? timeAwaitedCalls : timeCalls;
  const mostCalls = beforeEach || afterEach || timesItself ? 1 : MOST_CALLS_IN_A_SAMPLE;
  const sample = async (calls, phase) => {
    if (beforeEach) await beforeEach.call(task, phase);
    const duration = await time(task, Math.min(calls, mostCalls));
    if (afterEach) await afterEach.call(task, phase);
    return duration;
  };
  return {sample, first};
}

// A clock that stops while this thread waits for a CPU.
function ownTime() {
  const waited = fs.existsSync(SCHEDULER) ? fs.readFileSync(SCHEDULER, "utf8").split(" ")[1] : 0;
  return now() - waited / 1e6;
}

// A side that shares its CPU must get as warm as one that does not. Returns the number of calls for a sample.
async function warmUp({sample, first}, options) {
  const end = ownTime() + Math.max(WARM_UP, options.warmupTime ?? 0);
  let fastest = first, calls = 1, done = 0;
  while (ownTime() < end || done < options.warmupIterations) {
    const earliestEnd = now() + end - ownTime();
    do {
      fastest = Math.min(fastest, await sample(calls, "warmup"));
      done += calls;
      if (calls * fastest < SHORTEST_SAMPLE && calls < MOST_CALLS_IN_A_SAMPLE) calls *= 2;
    } while (now() < earliestEnd);
  }
  return calls;
}

async function takeSamples({sample}, calls, seconds) {
  const samples = [], deadline = now() + 1000 * seconds;
  do samples.push(await sample(calls, "run"));
  while (now() < deadline);
  return samples;
}

// Calls the hooks that tinybench calls around its warm-up and around its run.
async function inPhase(mode, task, options, work) {
  await options.setup?.(task, mode);
  await task.opts.beforeAll?.call(task, mode);
  const result = await work();
  await task.opts.afterAll?.call(task, mode);
  await options.teardown?.(task, mode);
  return result;
}

// The profiler would often give the time of an inlined function to its caller.
function forbidInlining() {
  v8.setFlagsFromString("--no-turbo-inlining");
  if (parseInt(process.versions.node) >= 22) v8.setFlagsFromString("--no-maglev-inlining");
}

async function startProfiler(output) {
  const session = new Session();
  session.connect();
  await session.post("Profiler.enable");
  await session.post("Profiler.setSamplingInterval", {interval: 1000 * PROFILE_INTERVAL});
  await session.post("Profiler.start");
  return async () => {
    const {profile} = await session.post("Profiler.stop");
    session.disconnect();
    fs.writeFileSync(path.join(output, "cpuprofile"), JSON.stringify(profile));
  };
}

async function samplesOf(request, task, options) {
  if (request.purpose === "rehearse")
    return inPhase("run", task, options, async () => [(await samplerFor(task, "run")).first]);
  if (request.purpose === "profile") forbidInlining();
  const [sampler, calls] = await inPhase("warmup", task, options, async () => {
    const made = await samplerFor(task, "warmup");
    return [made, await warmUp(made, options)];
  });
  await new Promise((resolve) => setImmediate(resolve));
  return inPhase("run", task, options, async () => {
    const stopProfiler = request.purpose === "profile" ? await startProfiler(request.output) : undefined;
    const samples = await takeSamples(sampler, calls, request.seconds);
    await stopProfiler?.();
    return samples;
  });
}

// Records the row's outcome. Returns its samples, or nothing if it threw.
export async function measure(request, row, task, options) {
  try {
    const samples = await samplesOf(request, task, options);
    record(request, {...row, samples});
    return samples;
  } catch (error) {
    record(request, {...row, failed: String(error).split("\n")[0] || "it threw an error"});
    return undefined;
  }
}
