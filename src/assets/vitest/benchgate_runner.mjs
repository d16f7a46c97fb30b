// A runner for vitest 3 and 4, where `bench` declares a benchmark. It keeps the order of vitest's own.
import {currentRequest, measure, record} from "./benchgate_timing.mjs";

const {NodeBenchmarkRunner} = await import(currentRequest().runners);
const {getBenchFn, getBenchOptions} = await import(currentRequest().suite);

const fullName = (task) => task.filepath ? task.name : `${fullName(task.suite ?? task.file)} > ${task.name}`;

export default class extends NodeBenchmarkRunner {
  async runSuite(suite) {
    const request = currentRequest();
    const tasks = suite.tasks.filter((task) => task.mode === "run" || task.mode === "queued");
    for (const task of tasks.filter((each) => each.type === "suite")) await this.runSuite(task);
    for (const task of tasks.filter((each) => each.meta?.benchmark)) {
      const row = {key: task.id, name: fullName(task)};
      if (request.purpose === "list") record(request, row);
      if (request.keys?.includes(row.key)) {
        await measure(request, row, {name: task.name, fn: getBenchFn(task), opts: {}}, getBenchOptions(task));
      }
    }
  }
}
