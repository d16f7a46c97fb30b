// Starts the project's own vitest with its own configuration, so that it writes only into the request's output.
import fs from "node:fs";
import {createRequire, syncBuiltinESMExports} from "node:module";
import path from "node:path";
import url from "node:url";

export const WORK = path.dirname(url.fileURLToPath(import.meta.url));

// vite imports its configuration from a temporary file in the checkout, and has no option for that file's place.
function divertBundledConfiguration(output) {
  const isBundle = (file) => /\.timestamp-\d+-\w+\.mjs$/.test(file);
  const diverted = (file) => isBundle(file) ? path.join(output, path.basename(file)) : file;
  const {mkdir, writeFile} = fs.promises, {pathToFileURL} = url, {unlink} = fs;
  fs.promises.mkdir = async (name, ...rest) => /\.vite-temp\/?$/.test(name) ? undefined : mkdir(name, ...rest);
  fs.promises.writeFile = (file, ...rest) => writeFile(diverted(file), ...rest);
  fs.unlink = (file, ...rest) => unlink(diverted(file), ...rest);
  url.pathToFileURL = (file, ...rest) => pathToFileURL(diverted(file), ...rest);
  syncBuiltinESMExports();
}

// A package's entry points may be exported only for `import`, which cannot be resolved from another directory.
function entryPoint(name) {
  const manifest = createRequire(path.resolve("package.json")).resolve("vitest/package.json");
  let target = JSON.parse(fs.readFileSync(manifest, "utf8")).exports[name];
  while (typeof target === "object") target = target.import ?? target.default;
  return target && url.pathToFileURL(path.join(path.dirname(manifest), target)).href;
}

function takeOver(project, hasProviders) {
  if (project.config.browser?.enabled) throw new Error("benchgate cannot measure in vitest's browser mode");
  // With an environment such as jsdom, vite serves only the files of the project.
  project.vite.config.server.fs.allow.push(WORK);
  if (hasProviders) {
    project.config.benchmark.provider = path.join(WORK, "benchgate_provider.mjs");
    project.benchmark.writeResult = async () => {};
  } else {
    project.config.runner = path.join(WORK, "benchgate_runner.mjs");
  }
}

export async function openVitest(request) {
  Object.assign(process.env, {TEST: "true", VITEST: "true"});
  process.env.NODE_ENV ??= "test";
  process.env.BENCHGATE_VITEST_REQUEST = path.join(request.output, "request.json");
  divertBundledConfiguration(request.output);
  const {createVitest, parseCLI, version} = await import(entryPoint("./node"));
  const hasProviders = parseInt(version) >= 5;
  const {filter, options} = parseCLI(["vitest", "bench", ...request.flags]);
  Object.assign(options, {run: true, watch: false, cache: false, bail: 0, api: false, coverage: {enabled: false}});
  // Without a reporter, nothing is printed and no report is written. An empty list would mean the default.
  options.reporters = [{}];
  const moduleCache = {fsModuleCache: false, fsModuleCachePath: path.join(request.output, "modules")};
  Object.assign(options, hasProviders ? moduleCache : {experimental: {...options.experimental, ...moduleCache}});
  const overrides = {cacheDir: path.join(request.output, "vite")};
  const vitest = hasProviders ? await createVitest({...options, benchmarkOnly: true}, overrides) :
                                await createVitest("benchmark", options, overrides);
  vitest.reporters.length = 0;
  for (const project of vitest.projects) takeOver(project, hasProviders);
  return {
    vitest,
    filters: filter,
    request: {...request, runners: entryPoint("./runners"), suite: entryPoint("./suite")}
  };
}
