import { textOf } from '../content';
import { asArray, asObject, asObjects, asText, type JsonObject } from '../json';

const CONFIG_FILE =
  /(?:^|[\\/])\.[^\\/]*$|\.(?:env|ya?ml|json|ini|toml|properties|conf|cfg|xml|tfvars)$|secret|credential|settings|config/i;
const INJECTED_SOURCE = /<(?:ide_selection|system-reminder)>/;

/** Files and selections that the model was shown beside the conversation. They are not stored. */
export function unstoredContext(record: JsonObject): string {
  if (record.type === 'attachment') {
    const { content, snippet, filename } = asObject(record.attachment);
    const { file, content: inner } = asObject(content);
    return asText(asObject(file).content ?? inner ?? snippet ?? (filename && content));
  }
  if (record.type !== 'user') return '';
  // An edit carries the whole file, which is worth reading where it holds settings.
  const { filePath, originalFile, structuredPatch } = asObject(record.toolUseResult);
  if (filePath) {
    if (!CONFIG_FILE.test(asText(filePath))) return '';
    const lines = asObjects(structuredPatch).flatMap((hunk) => asArray(hunk.lines));
    return [originalFile, ...lines].map(asText).join('\n');
  }
  const text = textOf(asObject(record.message).content);
  return record.isMeta === true || INJECTED_SOURCE.test(text) ? text : '';
}
