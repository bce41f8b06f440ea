import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/**
 * The gallery's entries: one for each YAML file in `folder`. Those that come with a broken example are first.
 * @param {string} folder
 */
export function readTemplates(folder) {
  const files = existsSync(folder) ? readdirSync(folder).filter((file) => file.endsWith(".yaml")) : [];
  const templates = files.map((file) => {
    const text = readFileSync(join(folder, file), "utf8");
    const [, title, description] = /^# (.+?): (.+)/.exec(text) ?? [];
    if (!title || !description) throw new Error(`${join(folder, file)} must begin with "# Title: description"`);
    const sentence = description.replace(/^[a-z](?=[a-z]*\b)/, (letter) => letter.toUpperCase());
    return { file, title, description: sentence, text, broken: file.endsWith(".broken.yaml") };
  });
  const rank = (/** @type {string} */ file) => (files.includes(file.replace(/yaml$/, "broken.yaml")) ? 0 : 1);
  return templates.sort((a, b) => rank(a.file) - rank(b.file) || a.title.localeCompare(b.title, "en"));
}
