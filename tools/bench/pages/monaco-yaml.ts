import * as api from "monaco-editor/editor";
import { type JSONSchema, configureMonacoYaml } from "monaco-yaml";
import { startEditor } from "./editor";

/** monaco-yaml asks for its worker in a way that this Monaco dropped. The worker reads its settings from the second message. */
function createWebWorker({ createData }: { createData: unknown }) {
  const worker = new Worker("checker.js", { type: "module" });
  worker.postMessage(null);
  worker.postMessage(createData);
  return api.editor.createWebWorker({ worker });
}

const schema = (await (await fetch("schema.json")).json()) as JSONSchema;
const adapted = { ...api, editor: { ...api.editor, createWebWorker } };
configureMonacoYaml(adapted, {
  enableSchemaRequest: false,
  isKubernetes: true,
  yamlVersion: "1.1",
  format: { enable: false },
  schemas: [{ uri: "inmemory://kubernetes.json", fileMatch: ["*"], schema }],
});
startEditor();
