// Lists the features that a stylesheet uses, by their paths in MDN's data.
import { findAll, parse, property, walk } from "css-tree";

const UNIT_FAMILIES = {
  cq: "container_query_length_units",
  dv: "viewport_percentage_units_dynamic",
  lv: "viewport_percentage_units_large",
  sv: "viewport_percentage_units_small",
};
const FUNCTION_GROUPS = [
  "",
  "color.",
  "gradient.",
  "image.",
  "basic-shape.",
  "transform-function.",
];

const listDeclarations = (block) => block?.children.toArray().filter((node) => node.property) ?? [];
const hasDisplay = (block, kind) =>
  listDeclarations(block).some(({ property, value }) =>
    property === "display" && value.children.first.name?.endsWith(kind)
  );

// Grids had gaps, `start` and `end` before flex boxes did. A gap must say that it is in a grid.
function listDeclarationPaths(node, block) {
  const path = `css.properties.${node.property}`;
  const paths = [path];
  const parts = node.value.children?.toArray() ?? [];
  const hasColumns = listDeclarations(block).some(({ property }) => property === "columns");
  if (/gap$/.test(path) && !hasDisplay(block, "grid") && !hasColumns) {
    paths.push(`${path}.flex_context`);
  }
  if (node.property === "content" && parts.some(({ value }) => value === "/")) {
    paths.push(`${path}.alt_text`);
  }
  for (const { name } of parts.filter(({ type }) => type === "Identifier")) {
    if (/^(start|end)$/.test(name) && !hasDisplay(block, "flex")) continue;
    paths.push(
      `${path}.${name}`,
      `${path}.context_flex.${name}_in_flex`,
      `css.types.global_keywords.${name}`,
    );
  }
  return paths;
}

function listPaths(node, { block, rule }) {
  switch (node.type) {
    case "Declaration":
      return node.property.startsWith("-") ? [] : listDeclarationPaths(node, block);
    case "Function":
      return FUNCTION_GROUPS.map((group) => `css.types.${group}${node.name}`);
    case "Dimension":
      return [`css.types.length.${UNIT_FAMILIES[node.unit.slice(0, 2)] ?? node.unit}`];
    case "PseudoClassSelector":
    case "PseudoElementSelector":
      return [`css.selectors.${node.name}`].concat(
        node.children?.first?.children?.size > 1 ? `css.selectors.${node.name}.selector_list` : [],
      );
    case "Rule":
      return rule ? ["css.selectors.nesting"] : [];
    case "Atrule":
      return [`css.at-rules.${node.name}`].concat(rule ? "css.selectors.nesting" : []);
    case "Feature":
      return [`css.at-rules.${node.kind}.${node.name}`];
    case "FeatureRange":
      return [`css.at-rules.${node.kind}.range_syntax`];
    default:
      return [];
  }
}

// Returns the prefixes with which a declaration is repeated in its rule.
function listPrefixes(node, block) {
  const names = listDeclarations(block).map((each) => property(each.property));
  return names.filter(({ basename }) => basename === node.property).map(({ prefix }) => prefix);
}

export function listStyleFeatures(source) {
  const uses = [];
  const guards = []; // for each @supports around this point, the features that it tests
  const onParseError = (error) => {
    throw error;
  };
  const isGuard = (node) => node.type === "Atrule" && node.name === "supports";
  walk(parse(source, { positions: true, parseCustomProperty: true, onParseError }), {
    enter(node) {
      if (isGuard(node)) {
        guards.push(findAll(node.prelude, () => true).flatMap((each) => listPaths(each, {})));
      }
      for (const path of listPaths(node, this).filter((each) => !guards.flat().includes(each))) {
        uses.push({
          paths: [path],
          line: node.loc.start.line,
          prefixes: listPrefixes(node, this.block),
        });
      }
    },
    leave(node) {
      if (isGuard(node)) guards.pop();
    },
  });
  return uses;
}
