import { digest } from '../../model/digest';
import { baseName } from '../../text/format';
import type { Companion } from '../format';
import { asObject, asString, parseJson } from '../json';
import { agentKey, outputKey, sessionKey } from './names';

const TITLE = /([^/]+)\/custom-title\.json$/;
const AGENT_META = /([^/]+)\/subagents\/(?:[^/]+\/)*agent-([^/]+)\.meta\.json$/;
/** In its folder, or picked alone under the name that Claude Code gave it. */
const STORED_OUTPUT = /(?:^|\/)tool-results\/[^/]+\.txt$|^(?:b[a-z0-9]{8}|toolu_\w+)\.txt$/;

const title: Companion = {
  matches: (path) => TITLE.test(path),
  read(text, sink, path) {
    const session = sessionKey(TITLE.exec(path)?.[1] ?? '');
    sink
      .thread({ id: `${session}:title`, parent: { thread: session, relation: 'companion' } })
      .describe({ name: asString(asObject(parseJson(text)).customTitle) });
  },
};

const agentMeta: Companion = {
  matches: (path) => AGENT_META.test(path),
  read(text, sink, path) {
    const [, session = '', agent = ''] = AGENT_META.exec(path) ?? [];
    const thread = agentKey(session, agent);
    const call = asString(asObject(parseJson(text)).toolUseId);
    sink.thread({ id: `${thread}:meta`, parent: { thread, relation: 'companion', call } });
  },
};

const storedOutput: Companion = {
  matches: (path) => STORED_OUTPUT.test(path),
  read(text, sink, path) {
    const id = outputKey(baseName(path));
    const session = /([^/]+)\/tool-results\//.exec(path)?.[1];
    // Unrelated sessions can have files of one name, so the name alone never joins threads.
    const own = `${id}:${session ?? digest(text)}`;
    sink
      .thread({
        id: own,
        parent: { thread: session ? sessionKey(session) : own, relation: 'companion' },
      })
      .emit({ kind: 'output', id, parent: null, text });
  },
};

export const COMPANIONS = [title, agentMeta, storedOutput];
