// The first step of a build: gives a side its packages, and says how Node.js finds them. Its argument is a request.
import {execFileSync, spawnSync} from "node:child_process";
import {createHash} from "node:crypto";
import fs from "node:fs";
import {createRequire} from "node:module";
import net from "node:net";
import path from "node:path";
import {setTimeout} from "node:timers/promises";
import {pathToFileURL} from "node:url";

const MANAGERS = [
  {lock: "pnpm-lock.yaml", command: ["pnpm", "install", "--frozen-lockfile", "--prefer-offline"]},
  {lock: "yarn.lock", command: ["yarn", "install", "--frozen-lockfile"]},
  {lock: "package-lock.json", command: ["npm", "ci", "--prefer-offline", "--no-audit", "--no-fund"]},
  {lock: "npm-shrinkwrap.json", command: ["npm", "ci", "--prefer-offline", "--no-audit", "--no-fund"]},
];
const WITHOUT_LOCK = ["npm", "install", "--no-package-lock", "--prefer-offline", "--no-audit", "--no-fund"];
const INSTALL_FIELDS = /ependencies|^(name|overrides|resolutions|pnpm|workspaces)$/;
const INSTALL_FILES = /(^|\/)(pnpm-workspace\.yaml|\.yarnrc\.yml|[^/]*\.patch)$/;
const CACHES = [".vite", ".vite-temp", ".vitest-cache", ".cache"];
const STAMP = "node_modules/.benchgate-fingerprint";

const isInside = (file, directory) => file === directory || file.startsWith(directory + path.sep);
const digest = (value) => createHash("sha256").update(JSON.stringify(value)).digest("hex");
const has = (directory, name) => fs.existsSync(path.join(directory, name));
const read = (directory, name) => has(directory, name) ? fs.readFileSync(path.join(directory, name), "utf8") : "";

function refuse(message) {
  console.log(`toolchain: ${message}`);
  process.exit(0);
}

function gitFiles(directory) {
  const words = ["ls-files", "-z", "--cached", "--others", "--exclude-standard", "--exclude=node_modules"];
  const listed = execFileSync("git", words, {cwd: directory, encoding: "utf8", maxBuffer: Infinity});
  return listed.split("\0").filter((name) => name && !/(^|\/)node_modules\//.test(name) && has(directory, name)).sort();
}

const manifestsIn = (root) => gitFiles(root).filter((name) => path.basename(name) === "package.json");

// A project's test data may hold manifests that are malformed on purpose.
function installFields(root, manifest) {
  try {
    return Object.entries(JSON.parse(read(root, manifest))).filter(([key]) => INSTALL_FIELDS.test(key));
  } catch {
    return [];
  }
}

// The directories from here up to the top of the checkout, each with the same one in the user's checkout.
function levelsUp(home) {
  const levels = [{own: process.cwd(), home}];
  while (!has(levels.at(-1).home, ".git")) {
    const last = levels.at(-1);
    if (last.home === path.dirname(last.home)) return levels.slice(0, 1);
    levels.push({own: path.dirname(last.own), home: path.dirname(last.home)});
  }
  return levels;
}

function findInstallation(levels) {
  for (const level of levels) {
    const manager = MANAGERS.find(({lock}) => has(level.own, lock));
    if (manager) return {...level, ...manager};
  }
  const isWorkspace = ({own}) => installFields(own, "package.json").some(([key]) => key === "workspaces");
  return {...levels.find(isWorkspace) ?? levels[0], command: WITHOUT_LOCK};
}

function fingerprint(root, lock) {
  const files = [...lock ? [lock] : [], ...gitFiles(root).filter((name) => INSTALL_FILES.test(name))];
  const fields = manifestsIn(root).map((name) => [name, installFields(root, name)]);
  return digest([fields, files.map((name) => read(root, name))]);
}

// Whether the package manager has copied some of the project's own code, where it would usually link to it.
function holdsCopies(root) {
  return manifestsIn(root).some((manifest) => {
    const dependencies = installFields(root, manifest).flatMap(([, field]) => Object.entries(field ?? {}));
    return dependencies.some(([name, wanted]) => {
      if (wanted?.injected) return true;
      if (!/^file:/.test(wanted)) return false;
      const places = [path.dirname(manifest), "."].map((each) => path.join(root, each, "node_modules", name));
      const place = places.find((each) => fs.existsSync(each));
      return place && fs.realpathSync(place).includes("/node_modules/");
    });
  }) ||
      /^injectWorkspacePackages: true/m.test(read(root, "pnpm-workspace.yaml"));
}

// Hard links, because Node.js resolves a symbolic one and would then find the candidate's workspaces beside it.
function linkTree(source, target, top) {
  fs.mkdirSync(target, {recursive: true});
  for (const entry of fs.readdirSync(source, {withFileTypes: true})) {
    const from = path.join(source, entry.name), to = path.join(target, entry.name);
    if (entry.isSymbolicLink()) {
      const real = path.resolve(source, fs.readlinkSync(from));
      const [theirs, ours] = top.find(([directory]) => isInside(real, directory)) ?? [real, real];
      fs.symlinkSync(path.relative(target, path.join(ours, path.relative(theirs, real))), to);
    } else if (entry.isDirectory()) {
      if (path.basename(source) !== "node_modules" || !CACHES.includes(entry.name)) linkTree(from, to, top);
    } else if (!fs.existsSync(to)) {
      linkOrCopy(from, to);
    }
  }
}

function linkOrCopy(from, to) {
  try {
    fs.linkSync(from, to);
  } catch {
    fs.copyFileSync(from, to, fs.constants.COPYFILE_FICLONE);
  }
}

const moduleFolders = (root) => manifestsIn(root).map((name) => path.join(path.dirname(name), "node_modules"));

// Also before an installation, which would else write through the hard links into the user's files.
function removePackages(root) {
  for (const folder of moduleFolders(root)) fs.rmSync(path.join(root, folder), {recursive: true, force: true});
}

function reuse({own, home}, top) {
  for (const folder of moduleFolders(own).filter((each) => has(home, each))) {
    const source = fs.realpathSync(path.join(home, folder)), target = path.join(own, folder);
    linkTree(source, target, [[source, target], [top.home, top.own]]);
  }
}

function install({own, home, command}, flags) {
  // Yarn's cache may lie in the project. Its files never change.
  if (has(home, ".yarn/cache")) linkTree(path.join(home, ".yarn/cache"), path.join(own, ".yarn/cache"), []);
  const [tool, ...words] = command;
  const {error, status} = spawnSync(tool, [...words, ...flags], {cwd: own, stdio: ["ignore", 2, 2]});
  if (error)
    refuse(`${tool} is not on PATH, and the base needs packages of its own; install it, or run corepack enable`);
  if (status !== 0) process.exit(1);
}

// Changes whenever a package manager has been at work.
function stateOfPackages(root) {
  return moduleFolders(root).filter((folder) => has(root, folder)).flatMap((folder) => {
    const names = fs.readdirSync(path.join(root, folder)).filter((name) => !CACHES.includes(name));
    return names.map((name) => fs.lstatSync(path.join(root, folder, name))).map(({ino, mtimeMs}) => [ino, mtimeMs]);
  });
}

// The packages of a workspace are built at once, and share their installation. The kernel frees this lock at the exit.
async function lockUntilExit(directory) {
  const tryToLock = () => new Promise((resolve) => {
    const server = net.createServer().unref().on("error", (error) => resolve(error.code !== "EADDRINUSE"));
    server.listen(`\0benchgate-${digest(directory)}`, () => resolve(true));
  });
  while (!await tryToLock()) await setTimeout(100);
}

async function providePackages(installation, top, flags) {
  const {own, home, lock} = installation;
  await lockUntilExit(own);
  const wanted = fingerprint(own, lock);
  // The paths in Plug'n'Play's map lead out of the checkout, to Yarn's cache, so a copy would not work.
  const isReusable =
      has(home, "node_modules") && !has(home, ".pnp.cjs") && !holdsCopies(home) && wanted === fingerprint(home, lock);
  const commit = () => execFileSync("git", ["rev-parse", "HEAD"], {cwd: own, encoding: "utf8"});
  const stamp = () => digest([wanted, isReusable ? stateOfPackages(home) : [flags, holdsCopies(own) && commit()]]);
  if (read(own, STAMP) === stamp()) return;
  removePackages(own);
  if (isReusable) {
    reuse(installation, top);
  } else {
    install(installation, flags);
  }
  if (has(own, "node_modules") && !has(own, ".pnp.cjs")) fs.writeFileSync(path.join(own, STAMP), stamp());
}

function plugAndPlayOptions(root) {
  if (!has(root, ".pnp.cjs")) return [];
  createRequire(import.meta.url)(path.join(root, ".pnp.cjs")).setup();
  const loader = ["--experimental-loader", pathToFileURL(path.join(root, ".pnp.loader.mjs")).href];
  return ["--require", JSON.stringify(path.join(root, ".pnp.cjs")), ...has(root, ".pnp.loader.mjs") ? loader : []];
}

function vitestManifest() {
  try {
    const require = createRequire(path.resolve("package.json"));
    return JSON.parse(fs.readFileSync(require.resolve("vitest/package.json"), "utf8"));
  } catch {
    return undefined;
  }
}

const request = JSON.parse(process.argv[2]);
const levels = levelsUp(fs.realpathSync(request.home)), installation = findInstallation(levels);
const usesVitest = ({own}) => /"vitest"\s*:/.test(read(own, "package.json"));
if (!levels.some(usesVitest) && !vitestManifest()) process.exit(0);
if (installation.own !== installation.home) await providePackages(installation, levels.at(-1), request.build_flags);
const options = plugAndPlayOptions(installation.own), version = vitestManifest()?.version;
if (!version) refuse(`vitest is not installed; run ${installation.command[0]} install in ${installation.home}`);
if (!/^[345]\./.test(version)) refuse(`vitest ${version} is not understood; install a version from 3 to 5`);
console.log(`node options: ${options.join(" ")}`);
