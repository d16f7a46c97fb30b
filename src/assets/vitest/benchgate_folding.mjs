// Turns V8's CPU profile into folded stacks, with the lines of the sources as they were written.
import fs from "node:fs";
import {SourceMap} from "node:module";
import path from "node:path";
import {fileURLToPath} from "node:url";

const TIMED_LOOP = /\/benchgate_timing\.mjs$/;
const NOT_WORK = ["(root)", "(program)"];

function sourceLine(project, file, {lineNumber, columnNumber}) {
  const graphs = Object.values(project.vite.environments ?? {only: project.vite}).map((each) => each.moduleGraph);
  const modules = graphs.map((graph) => graph.getModuleById(file));
  const map =
      modules.map((each) => (each?.transformResult ?? each?.ssrTransformResult)?.map).find((each) => each?.sources);
  return ((map && new SourceMap(map).findEntry(lineNumber, columnNumber).originalLine) ?? lineNumber) + 1;
}

// The same function must have the same name on both sides, so the checkout's path is left out.
function describe(project, frame) {
  const name = frame.functionName || "(anonymous)";
  if (!frame.url) return name;
  const file = frame.url.startsWith("file:") ? fileURLToPath(frame.url) : frame.url;
  const shown = path.isAbsolute(file) ? path.relative(process.cwd(), file).replace(/.*\/(?=node_modules\/)/, "") : file;
  return `${name} (${shown}:${sourceLine(project, file, frame)})`.replace(/[;\n]/g, ",");
}

// The stack of each node, without what lies outside the timed loop.
function stacksOf(project, nodes) {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const stacks = new Map(), pending = [[nodes[0], []]];
  for (const [{id, callFrame, children = []}, callers] of pending) {
    const isOutside = TIMED_LOOP.test(callFrame.url) || NOT_WORK.includes(callFrame.functionName);
    const stack = isOutside ? [] : [...callers, describe(project, callFrame)];
    stacks.set(id, stack.join(";"));
    pending.push(...children.map((child) => [byId.get(child), stack]));
  }
  return stacks;
}

export function saveProfile(output, project) {
  const source = path.join(output, "cpuprofile");
  if (!fs.existsSync(source)) return;
  const {nodes, samples} = JSON.parse(fs.readFileSync(source, "utf8"));
  const stacks = stacksOf(project, nodes), costs = new Map();
  for (const stack of samples.map((id) => stacks.get(id)).filter(Boolean)) {
    costs.set(stack, (costs.get(stack) ?? 0) + 1);
  }
  fs.writeFileSync(path.join(output, "profile"), [...costs].map(([stack, cost]) => `${stack} ${cost}\n`).join(""));
}
