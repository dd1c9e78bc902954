// Compiles the core to WebAssembly, and writes src/generated/ from what the compiler knows:
//
//     node generate.js CHECKOUT
//
// Whatever src/ mentions by its C name is exported or described, and nothing else.

import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";

/**
 * A node of Clang's syntax tree.
 * @typedef {{kind: string, name?: string, text?: string, value?: string,
 *   type?: {qualType: string, desugaredQualType?: string}, inner?: Node[]}} Node
 */

const checkout = resolve(process.argv[2]);
const flags = ["-std=gnu11", `-I${checkout}/include`, `-I${checkout}/lib`];

/** @type {(program: string, ...args: string[]) => string} */
const run = (program, ...args) => execFileSync(program, args,
  { encoding: "utf8", maxBuffer: 1 << 28, stdio: ["ignore", "pipe", "inherit"] });

/** @type {(...options: string[]) => string} */
const askClang = (...options) => run("emcc", ...flags, "-xc", "-fsyntax-only",
  "-fparse-all-comments", ...options.flatMap((option) => ["-Xclang", option]), "glue/glue.h");

const sources = readdirSync("src", { recursive: true, encoding: "utf8" })
  .filter((name) => name.endsWith(".ts") && !name.startsWith("generated"))
  .map((name) => readFileSync(`src/${name}`, "utf8")).join();
const mentioned = new Set(sources.match(/\bwg_\w+/gi));

/** @type {Node[]} */
const declarations = JSON.parse(askClang("-ast-dump=json")).inner;
const layoutText = askClang("-fdump-record-layouts-complete");

/** @type {(node: Node, kind: string) => Node[]} */
const children = (node, kind) => (node.inner ?? []).filter((child) => child.kind === kind);

/** @type {(kind: string) => Map<string, Node>} */
const declared = (kind) => new Map(declarations
  .filter((node) => node.kind === kind && node.name?.startsWith("wg_") && node.inner)
  .map((node) => [`${node.name}`, node]));

const [structs, enums, functions] = ["RecordDecl", "EnumDecl", "FunctionDecl"].map(declared);

/** @type {(name: string) => string} */
const camelCase = (name) => name.toLowerCase().replace(/_(.)/g, (_, next) => next.toUpperCase());

/** @type {(name: string) => string} */
const typeName = (name) => camelCase(name.slice("wg".length));

/** @type {(node: Node) => string} */
const textOf = (node) => node.text ?? (node.inner ?? []).map(textOf).join("");

/** @type {(node: Node) => string} */
function commentOn(node) {
  const text = children(node, "FullComment").map(textOf).join("").trim()
    .replace("WG_NO_ENTITY", "null").replace(/`\w+`/g, camelCase);
  return text && `/** ${text} */\n`;
}

/** @type {(name: string) => Record<string, string>} By value, less the words that all share. */
function choicesOf(name) {
  const constants = children(enums.get(name) ?? { kind: "" }, "EnumConstantDecl");
  const names = constants.map((constant) => `${constant.name}`);
  const shared = `${names.join(" ")} `.match(/^(\w+_)\w+ (\1\w+ )*$/)?.[1] ?? "";
  return Object.fromEntries(constants.map((constant, i) =>
    [constant.inner?.[0].value, camelCase(names[i].slice(shared.length))]));
}

/** @type {Record<string, string>} */
const PLAIN_TYPES = { "double": "number", "int32_t": "number", "size_t": "number",
  "uint64_t": "number", "bool": "boolean", "wg_entity": "string | null", "const char *": "string",
  "wg_event": "WaygateEvent" };

/**
 * A pointer to `things` is an array if `thing_count` follows it. A member of a type that JavaScript
 * does not read has only its offset.
 * @type {(name: string) => {size: number, members: {name: string, node: Node, offset: number,
 *   type?: string, count?: number}[]}}
 */
function layoutOf(name) {
  const [, text, size] =
    layoutText.match(new RegExp(`\\| struct ${name}\\n([^]*?)\\[sizeof=(\\d+)`)) ?? [];
  const offsets = new Map([...text.matchAll(/(\d+) \| {3}\S.*?(\w+)$/gm)]
    .map(([, offset, member]) => [member, Number(offset)]));
  const members = children(structs.get(name) ?? { kind: "" }, "FieldDecl").map((node) => {
    const count = offsets.get(`${node.name?.slice(0, -1)}_count`);
    const written = `${node.type?.qualType}`.replace("_Bool", "bool");
    const item = count ? written.match(/^const (\w+) \*$/)?.[1] : undefined;
    const type = item ?? written;
    const isRead = (type in PLAIN_TYPES || structs.has(type) || enums.has(type)) &&
      !node.name?.endsWith("_count") || node.name === "total_count";
    return { name: camelCase(`${node.name}`), node, offset: Number(offsets.get(`${node.name}`)),
      type: isRead ? type : undefined, count: item ? count : undefined };
  });
  return { size: Number(size), members };
}

// A Set's loop goes on to what is added meanwhile, so this takes in the types of members too.
for (const name of mentioned) {
  if (structs.has(name)) layoutOf(name).members.forEach(({ type }) => type && mentioned.add(type));
}

/** @type {(all: Map<string, Node>) => string[]} */
const used = (all) => [...all.keys()].filter((name) => mentioned.has(name));

/** @type {(name: string) => string} */
function interfaceOf(name) {
  const lines = layoutOf(name).members.map(({ name: member, node, type, count }) => (type
    ? `${commentOn(node)}${member}: ${PLAIN_TYPES[type] ?? typeName(type)}${count ? "[]" : ""};\n`
    : ""));
  return `export interface ${typeName(name)} {\n${lines.join("")}}\n`;
}

/** @type {(type: Node["type"]) => string} WebAssembly passes a struct by its address. */
const valueType = (type) =>
  (type?.desugaredQualType === "unsigned long long" ? "bigint" : "number");

/** @type {(name: string) => string} */
function signatureOf(name) {
  const node = functions.get(name) ?? { kind: "" };
  const result = `${node.type?.qualType}`.split(" (")[0];
  const parameters = children(node, "ParmVarDecl")
    .map((parameter) => `${parameter.name}: ${valueType(parameter.type)}`);
  if (structs.has(result)) parameters.unshift("result: number");
  const isWide = ["wg_entity", "wg_handle", "uint64_t"].includes(result);
  return `${name}(${parameters.join(", ")}): ${isWide ? "bigint" : "number"};\n`;
}

/** @type {(names: string[], value: (name: string) => unknown) => string} */
const tableOf = (names, value) =>
  JSON.stringify(Object.fromEntries(names.map((name) => [name, value(name)])));

/** Gives the WebAssembly, compressed. What runs for every body in every frame is built for speed,
 * and the rest for size. */
function compile() {
  // cglm is all headers. The folder that holds it also holds this system's C library.
  rmSync("objects", { recursive: true, force: true });
  cpSync(`${run("pkg-config", "--variable=includedir", "cglm").trim()}/cglm`, "objects/cglm",
    { recursive: true });
  const common = ["-flto", "-mbulk-memory"];
  const folders = readdirSync(`${checkout}/lib`, { withFileTypes: true })
    .filter((entry) => entry.isDirectory()).map(({ name }) => name);
  const objects = [...folders, "js/glue"].flatMap((folder) => {
    const files = readdirSync(`${checkout}/lib/${folder}`).filter((name) => name.endsWith(".c"));
    if (!files.length) return [];
    const level =
      ["gate", "geometry"].includes(folder) ? ["-Os", "-finline-hint-functions"] : ["-Oz"];
    mkdirSync(`objects/${folder}`, { recursive: true });
    execFileSync("emcc", ["-c", ...flags, ...common, ...level, "-Wall", "-Wextra", "-Werror",
      "-isystem", resolve("objects"), ...files.map((name) => `${checkout}/lib/${folder}/${name}`)],
    { cwd: `objects/${folder}`, stdio: "inherit" });
    return files.map((name) => `objects/${folder}/${name.replace(/c$/, "o")}`);
  });
  const exported = [...used(functions), "malloc", "free"].map((name) => `_${name}`);
  run("emcc", ...objects, ...common, "-Oz", "--no-entry", `-sEXPORTED_FUNCTIONS=${exported}`,
    "-sMALLOC=emmalloc",
    "-sWASM_BIGINT", "-sALLOW_MEMORY_GROWTH", "-sINITIAL_MEMORY=2MB", "-sTOTAL_STACK=1MB",
    "-sERROR_ON_UNDEFINED_SYMBOLS=0", "-sWARN_ON_UNDEFINED_SYMBOLS=0", "-o", "waygate.wasm");
  run("zopfli", "waygate.wasm"); // it writes the same format as gzip, a few per cent smaller
  return readFileSync("waygate.wasm.gz");
}

const constants = [...enums.values()].flatMap((node) => children(node, "EnumConstantDecl"))
  .filter((constant) => mentioned.has(`${constant.name}`));

mkdirSync("src/generated", { recursive: true });
writeFileSync("src/generated/types.ts", [
  "import type { WaygateEvent } from \"../events.js\";\n",
  ...used(enums).map((name) => `export type ${typeName(name)} = ${
    Object.values(choicesOf(name)).map((choice) => `"${choice}"`).join(" | ")};\n`),
  ...used(structs).map(interfaceOf),
  `export interface Structs {\n${
    used(structs).map((name) => `${name}: ${typeName(name)};\n`).join("")}}\n`,
].join(""));
writeFileSync("src/generated/tables.ts", [
  ...constants.map(({ name, inner }) => `export const ${name} = ${inner?.[0].value};\n`),
  `export const enums = ${tableOf(used(enums), choicesOf)};\n`,
  `export const layouts = ${tableOf(used(structs), (name) => ({
    size: layoutOf(name).size,
    members: Object.fromEntries(layoutOf(name).members
      .map(({ name: member, offset, type, count }) => [member, { offset, type, count }])),
  }))};\n`,
  `export interface Functions {\n${used(functions).map(signatureOf).join("")}}\n`,
].join(""));
writeFileSync("src/generated/wasm.ts", `export const compressed: string = "${
  compile().toString("base64")}";\n`);
