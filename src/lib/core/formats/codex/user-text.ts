import type { PromptEvent } from '../../model/events';
import { asArray, asObjects, asText, parseJson } from '../json';
import {
  asPrompt,
  joinParts,
  planHandOff,
  soleWrapper,
  splitMessage,
  wrappers,
} from '../message-parts';
import type { MessageParts } from '../message-parts';
import { between } from '../tools';

const WRAPPERS = wrappers({ 'in-app-browser-context': 'injected', skill: 'expansion' });

const INJECTED =
  /^\s*(?:# AGENTS\.md instructions|Warning: (?:apply_patch was requested via|The maximum number of unified exec)|<\/?(?:environment_context|user_instructions|user_action|turn_aborted|user_shell_command|subagent_notification|skill|image)\b)/;
/** The IDE and the desktop app put their own sections above this heading. */
const REQUEST = /^## My request(?: for Codex)?:\s*/m;
const EDITOR_STATE = /^# (?:Context from my IDE|In app browser)/;
const FRESH_PLAN =
  /^(?:A previous agent produced the plan below[^\n]*|PLEASE IMPLEMENT THIS PLAN:)\n+/;
const ANSWERS = 'send_user_message_question_reply';
/** A request that a voice conversation, or another thread, hands to the agent. */
const DELEGATED = /^(?:realtime|codex)_delegation$/;

/** Codex sends each piece of its own context to the model as a block that is one element. */
export function isInjected(block: string): boolean {
  const tag = soleWrapper(block)?.tag;
  return INJECTED.test(block) || (tag !== undefined && tag !== ANSWERS && !DELEGATED.test(tag));
}

export const isContext = (message: string): boolean =>
  /^(?:environment_context|user_instructions)$/.test(soleWrapper(message)?.tag ?? '');

export interface LateAnswer {
  /** The log's id of the call that asked. */
  call: string;
  index: number;
  question: string;
  answer: string;
}

/** The answers to questions that the agent asked without waiting. */
export function lateAnswersIn(text: string): LateAnswer[] {
  const wrapper = soleWrapper(text);
  if (wrapper?.tag !== ANSWERS) return [];
  return asObjects([parseJson(wrapper.inner)].flat()).map((reply) => {
    const [, call, index] = asArray(parseJson(asText(reply.questionItemId)));
    const { question, answer } = reply;
    return {
      call: asText(call),
      index: Number(index),
      question: asText(question),
      answer: asText(answer),
    };
  });
}

/** A section above the request. Only the editor's state is the client's; the rest the person added. */
function sectionOf(section: string): MessageParts {
  const [, name, body = section] = /^# (.+?):?\n([^]*)/.exec(section) ?? [];
  const text = body.trim();
  if (!text) return { text: '' };
  return EDITOR_STATE.test(section)
    ? { text: '', context: [{ source: 'injected', name, text }] }
    : { text: '', material: [{ source: 'attached', name, text }] };
}

/** The request, or at the end of a voice conversation only what was said last. */
function delegatedParts(inner: string): MessageParts {
  const partIn = (tag: string): string =>
    (between(inner, `<${tag}>`, `</${tag}>`) ?? '')
      .replaceAll('&lt;', '<')
      .replaceAll('&gt;', '>')
      .replaceAll('&amp;', '&');
  const said = partIn('transcript_delta');
  return asPrompt({
    text: partIn('source') === 'transcript_tail_flush' && said ? '' : partIn('input') || inner,
    material: said ? [{ source: 'attached', name: 'Said aloud', text: said }] : undefined,
  });
}

export function promptParts(
  text: string,
): MessageParts & Partial<Pick<PromptEvent, 'input' | 'relayed'>> {
  const answers = lateAnswersIn(text).filter(({ answer }) => answer);
  if (answers.length) {
    const headline = answers.map(({ question, answer }) => `${question} ${answer}`).join(' ');
    return { text: answers.map(({ answer }) => answer).join('\n'), headline };
  }
  const wrapper = soleWrapper(text);
  if (wrapper && DELEGATED.test(wrapper.tag))
    return {
      ...delegatedParts(wrapper.inner),
      relayed: wrapper.tag === 'codex_delegation' || undefined,
    };
  if (FRESH_PLAN.test(text)) return planHandOff(text.replace(FRESH_PLAN, ''));
  const request = /^\s*[#<]/.test(text) && REQUEST.exec(text);
  if (!request) return asPrompt(splitMessage(text, WRAPPERS));
  const above = splitMessage(text.slice(0, request.index).trim(), WRAPPERS);
  const sections = EDITOR_STATE.test(above.text) ? [above.text] : above.text.split(/^(?=# .+:$)/m);
  const words = splitMessage(text.slice(request.index + request[0].length).trimEnd(), WRAPPERS);
  return asPrompt(joinParts([{ ...above, text: '' }, ...sections.map(sectionOf), words]));
}
