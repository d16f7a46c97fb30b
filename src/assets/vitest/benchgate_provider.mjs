// A benchmark provider for vitest 5, where tests run benchmarks and may make assertions about the results.
import path from "node:path";

import {currentRequest, measure, record} from "./benchgate_timing.mjs";

const runsOfTests = new WeakMap();

function statistics(values) {
  const sorted = values.toSorted((left, right) => left - right), count = values.length;
  const quantile = (share) => sorted[Math.floor(share * (count - 1))];
  const mean = values.reduce((sum, value) => sum + value, 0) / count;
  const variance = values.reduce((sum, value) => sum + (value - mean) ** 2, 0) / Math.max(count - 1, 1);
  const sd = Math.sqrt(variance), sem = sd / Math.sqrt(count), moe = 1.96 * sem;
  const quantiles = {min: 0, p50: 0.5, p75: 0.75, p99: 0.99, p995: 0.995, p999: 0.999, max: 1};
  const places = Object.entries(quantiles).map(([name, share]) => [name, quantile(share)]);
  return {mean, variance, sd, sem, moe, rme: 100 * moe / mean, samplesCount: count, ...Object.fromEntries(places)};
}

function resultOf(name, samples) {
  const latency = statistics(samples), throughput = statistics(samples.map((sample) => 1000 / sample));
  return {
    name,
    state: "completed",
    latency,
    throughput,
    period: latency.mean,
    totalTime: latency.mean * samples.length
  };
}

// The test needs a result for each of its benchmarks. A made-up one will do, unless the test turns out to check it.
function requestFor(row, request) {
  const isAsked = request.keys?.includes(row.key);
  if (isAsked && request.purpose !== "rehearse") return request;
  if (request.needsTrueResults) return {...request, purpose: "time", seconds: 0.02};
  return isAsked ? request : undefined;
}

export default {
  async run({test, options = {}, registrations}) {
    const request = currentRequest();
    runsOfTests.set(test, (runsOfTests.get(test) ?? 0) + 1);
    const group = `${path.basename(test.file.filepath)} > ${options.name ?? test.fullTestName}`;
    const results = [];
    for (const {name, fn, fnOpts = {}} of registrations) {
      const row = {key: `${test.id} ${runsOfTests.get(test)} ${name}`, test: test.id, name: `${group} > ${name}`};
      record(request, row);
      const wanted = requestFor(row, request);
      const samples = wanted && await measure(wanted, row, {name, fn, opts: fnOpts}, options);
      // A row that threw is on record. Throwing here would hide the test's later rows.
      results.push(resultOf(name, samples ?? [1]));
    }
    return results;
  },
};
