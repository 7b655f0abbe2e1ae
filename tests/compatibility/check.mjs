// Usage: node check.mjs '{"chrome": 69}' FILE...
// Prints, as JSON, each use of a feature that MDN's data says one of those browsers lacks.
import { readFileSync } from "node:fs";
import data from "@mdn/browser-compat-data/forLegacyNode";
import { listStyleFeatures } from "./styles.mjs";
import { listScriptFeatures } from "./scripts.mjs";

const browsers = Object.entries(JSON.parse(process.argv[2]));
const findSupport = (path) =>
  path.split(".").reduce((node, key) => node?.[key], data)?.__compat?.support;
const parseVersion = (version) => parseFloat(String(version).replace("≤", ""));

function isSupported(path, prefixes, [browser, version]) {
  return [findSupport(path)[browser]].flat().some((entry) =>
    !entry.flags && !entry.alternative_name &&
    // A style that partly works is only untidy, but a script may fail.
    !(entry.partial_implementation && !path.startsWith("css.")) &&
    (!entry.prefix || prefixes.includes(entry.prefix)) &&
    parseVersion(entry.version_added) <= version &&
    !(parseVersion(entry.version_removed) <= version)
  );
}

// A use has every path that it could mean, and passes in a browser that has any of them.
function checkFile(file) {
  const listFeatures = file.endsWith(".css") ? listStyleFeatures : listScriptFeatures;
  return listFeatures(readFileSync(file, "utf8"), data).flatMap(
    ({ paths, line, prefixes = [] }) => {
      const features = paths.filter(findSupport);
      const lacking = browsers.filter((each) =>
        !features.some((path) => isSupported(path, prefixes, each))
      );
      return features.length && lacking.length
        ? [{ file, line, features, lacking: lacking.map((each) => each.join(" ")) }]
        : [];
    },
  );
}

console.log(JSON.stringify(process.argv.slice(3).flatMap(checkFile)));
