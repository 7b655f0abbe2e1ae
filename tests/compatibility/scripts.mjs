// Lists the features that a script uses, by their paths in MDN's data. Types are not known, so
// `x.name` counts as missing only if a browser has that name on nothing at all.
import { parse } from "acorn";
import { fullAncestor } from "acorn-walk";

// Syntax newer than Chromium 69, by operator or kind of node. What came after 2022 does not parse.
const SYNTAX = {
  "??": "operators.nullish_coalescing",
  "??=": "operators.nullish_coalescing_assignment",
  "||=": "operators.logical_or_assignment",
  "&&=": "operators.logical_and_assignment",
  ChainExpression: "operators.optional_chaining",
  PropertyDefinition: "classes.public_class_fields",
  StaticBlock: "classes.static.initialization_blocks",
};
// A name that only some other type has, such as a gamepad's `hand`, is taken for one of our own.
const EVERYDAY_TYPES =
  /builtins|Element|Node|Document|Window|Event|Form|URL|Animation|Blob|Response|Request/;

function findSyntax(node, ancestors) {
  const isTopLevel = !ancestors.some(({ type }) => type.includes("Function"));
  if (isTopLevel && (node.type === "AwaitExpression" || node.await)) {
    return "operators.await.top_level";
  }
  if (node.key?.type === "PrivateIdentifier") {
    return `classes.private_class_${node.kind ? "methods" : "fields"}`;
  }
  if (/\(\?<[=!]/.test(node.regex?.pattern)) return "regular_expressions.lookbehind_assertion";
  if (node.regex?.flags.includes("d")) return "builtins.RegExp.hasIndices";
  if (typeof node.value === "number" && node.raw.includes("_")) return "grammar.numeric_separators";
  return SYNTAX[node.operator] ?? SYNTAX[node.type];
}

// Returns the paths of everything with this name, on `owner` if that is a known class or object.
function findMembers(data, name, owner) {
  const { builtins } = data.javascript;
  const groups = {
    api: data.api,
    "javascript.builtins": builtins,
    "javascript.builtins.Intl": builtins.Intl,
  };
  const keys = [name, `${name}_static`, name.replace(/^on(.+)/, "$1_event")];
  const paths = Object.entries(groups).flatMap(([group, types]) =>
    Object.entries(types).flatMap(([type, members]) =>
      keys.filter((key) => Object.hasOwn(members, key)).map((key) => `${group}.${type}.${key}`)
    )
  );
  const owned = paths.filter((path) =>
    path.split(".").at(-2).toLowerCase() === owner?.toLowerCase()
  );
  if (owned.length) return owned;
  return paths.some((path) => EVERYDAY_TYPES.test(path)) ? paths : [];
}

const listGlobalPaths = (name) =>
  ["api", "api.Window", "javascript.builtins"].map((path) => `${path}.${name}`);

export function listScriptFeatures(source, data) {
  const tree = parse(source, { ecmaVersion: 2022, sourceType: "module", locations: true });
  const variables = new Set();
  const ownKeys = new Set();
  fullAncestor(tree, (node, _, ancestors) => {
    const parent = ancestors.at(-2);
    if (node.local) variables.add(node.local.name);
    for (const target of [node.id, node.param, ...node.params ?? []]) variables.add(target?.name);
    if (/Pattern|RestElement/.test(parent?.type) && node.name) variables.add(node.name);
    if (node.key && parent.type !== "ObjectPattern") ownKeys.add(node.key.name);
  });
  const findOwner = ({ name }) => (variables.has(name) ? undefined : name);
  const findApi = (name, object) => {
    const owner = findOwner(object);
    if (/^(globalThis|window|self)$/.test(owner)) return listGlobalPaths(name);
    if (object.property?.name === "dataset" || (!owner && ownKeys.has(name))) return [];
    return findMembers(data, name, owner);
  };
  const uses = [];
  fullAncestor(tree, (node, _, ancestors) => {
    const add = (paths) => uses.push({ paths, line: node.loc.start.line });
    add([`javascript.${findSyntax(node, ancestors)}`]);
    if (node.type === "Identifier" && findOwner(node)) add(listGlobalPaths(node.name));
    if (node.type === "MemberExpression" && !node.computed) {
      add(findApi(node.property.name, node.object));
    }
    if (node.type === "ObjectPattern") {
      for (const { key } of node.properties) {
        add(key?.name ? findApi(key.name, ancestors.at(-2).init ?? {}) : []);
      }
    }
    if ((node.callee?.property ?? node.callee)?.name === "addEventListener") {
      add(findMembers(data, `${node.arguments[0].value}_event`));
    }
  });
  return uses;
}
