// What benchgate starts in place of vitest. Its arguments are a request in JSON, and then the rows to run.
import fs from "node:fs";
import path from "node:path";

import {saveProfile} from "./benchgate_folding.mjs";
import {openVitest, WORK} from "./benchgate_session.mjs";

const LISTING = path.join(WORK, "listing.json");

const fileOf = (specification) => path.relative(process.cwd(), specification.moduleId);
const placeOf = (specification) => JSON.stringify([specification.project.name, fileOf(specification)]);
const firstLine = (error) => `${error?.name ?? "Error"}: ${error?.message ?? error}`.split("\n")[0];

function matchesTargets(file, targets) {
  const escaped = (glob) => glob.replace(/[.+^${}()|[\]\\]/g, "\\$&").replaceAll("*", ".*").replaceAll("?", ".");
  return targets.length === 0 || targets.some((glob) => new RegExp(`^${escaped(glob)}$`).test(file));
}

// Runs one file, and returns what became of its rows. `keys` chooses some of them.
async function runFile(session, specification, keys, needsTrueResults = false) {
  const request = {...session.request, keys, needsTrueResults, records: path.join(session.request.output, "records")};
  fs.writeFileSync(request.records, "");
  fs.writeFileSync(process.env.BENCHGATE_VITEST_REQUEST, JSON.stringify(request));
  const {testModules, unhandledErrors} = await session.vitest.runTestSpecifications([specification]);
  const module = testModules.find((each) => placeOf(each) === placeOf(specification));
  const lines = fs.readFileSync(request.records, "utf8").split("\n").filter(Boolean);
  // A row is recorded when it is first seen, in case it crashes, and again with its outcome.
  const records = [...new Map(lines.map((line) => JSON.parse(line)).map((record) => [record.key, record])).values()];
  const suites = module ? [module, ...module.children.allSuites()] : [];
  const errors = [...suites.flatMap((suite) => suite.errors()), ...unhandledErrors];
  session.vitest.state.clearErrors();
  const failedTests = module ? [...module.children.allTests("failed")] : [];
  if (failedTests.length > 0 && !needsTrueResults) return runFile(session, specification, keys, true);
  for (const test of failedTests) blameRows(records, test, path.basename(specification.moduleId));
  for (const error of errors) console.error(error.stack ?? error);
  return {records, failure: errors.length > 0 ? firstLine(errors[0]) : undefined};
}

// From version 5 on, benchmarks are parts of tests, which can fail before or after them.
function blameRows(records, test, fileName) {
  const failed = firstLine(test.result().errors?.[0]);
  const own = records.filter((record) => record.test === test.id);
  if (own.length === 0) records.push({key: test.id, test: test.id, name: `${fileName} > ${test.fullName}`, failed});
  if (!own.some((record) => record.failed)) own.forEach((record) => record.failed = failed);
}

async function listRows(session) {
  const found = await session.vitest.globTestSpecifications(session.filters);
  const wanted = found.filter((each) => matchesTargets(fileOf(each), session.request.targets));
  const rows = new Map(), broken = {};
  for (const specification of wanted.sort((left, right) => placeOf(left) < placeOf(right) ? -1 : 1)) {
    const {records, failure} = await runFile(session, specification);
    if (failure) broken[fileOf(specification)] = failure;
    for (const {name, key, test} of records) {
      let unique = name;
      for (let number = 2; rows.has(unique); number++) unique = `${name} #${number}`;
      rows.set(unique, {place: placeOf(specification), file: specification.moduleId, key, test});
    }
  }
  fs.writeFileSync(LISTING, JSON.stringify({rows: [...rows.keys()], broken, details: Object.fromEntries(rows)}));
  return true;
}

async function runRowsOfFile(session, rows) {
  const project = session.vitest.projects.find((each) => each.name === JSON.parse(rows[0].place)[0]);
  const tests = rows[0].test && {testIds: rows.map((row) => row.test)};
  const specification = project.createSpecification(rows[0].file, tests);
  const {records, failure} = await runFile(session, specification, rows.map((row) => row.key));
  if (session.request.purpose === "profile") saveProfile(session.request.output, project);
  return rows.flatMap(({name, key, test}) => {
    const record = records.find((each) => each.key === key || each.key === test);
    if (record?.failed) return {name, unit: "s", runs: [], failed: record.failed};
    // After a crash or a stray error, only running the rows one by one shows which is at fault.
    if (failure) return rows.length === 1 ? {name, unit: "s", runs: [], failed: failure} : [];
    return record?.samples ? {name, unit: "ms", runs: [record.samples]} : [];
  });
}

async function runRows(session, names) {
  const {details} = JSON.parse(fs.readFileSync(LISTING, "utf8"));
  const rows = names.map((name) => ({name, ...details[name]}));
  const benchmarks = [];
  for (const place of new Set(rows.map((row) => row.place))) {
    benchmarks.push(...await runRowsOfFile(session, rows.filter((row) => row.place === place)));
  }
  const context = {runtime: `Node.js ${process.versions.node}`, tool: `vitest ${session.vitest.version}`};
  fs.writeFileSync(
      path.join(session.request.output, "results.json"),
      JSON.stringify({schema: "benchgate.results/1", context, benchmarks}));
  const reportsFailures = ["time", "rehearse"].includes(session.request.purpose);
  return benchmarks.length === rows.length && (reportsFailures || !benchmarks.some((row) => row.failed));
}

const session = await openVitest(JSON.parse(process.argv[2]));
const succeeded =
    await (session.request.purpose === "list" ? listRows(session) : runRows(session, process.argv.slice(3)));
await session.vitest.close();
process.exit(succeeded ? 0 : 1);
