/**
 * Pi has no tool for asking the user. Extensions add one under names of their own, mostly after the
 * `question` and `questionnaire` examples in Pi's source, so it is known by its name and its shape.
 */

import type { Question } from '../../model/events';
import {
  asArray,
  asNumber,
  asObject,
  asObjects,
  asString,
  asText,
  isObject,
  type JsonObject,
} from '../json';
import { asks, firstText, type CallMeaning } from '../tools';

const ASKING_TOOL = /question|^ask(?:[-_]?user)?$/i;
/** How a result's text gives the answer to one question, whatever shape its details have. */
const ANSWERED = /^(?:The )?user (?:answered|selected|chose|responded|wrote):\s+/i;

export function questionsIn(tool: string, input: JsonObject): CallMeaning | undefined {
  if (!ASKING_TOOL.test(tool)) return undefined;
  const asked = asks(input.questions ?? [input]);
  return asked.subject ? asked : undefined;
}

/** One answer, or the labels that were ticked. */
const wordsOf = (answer: unknown): string =>
  asString(answer) ??
  asArray(answer)
    .map((one) => asString(one) ?? asText(asObject(one).label))
    .join(', ');

/** By question. Undefined where the result does not give them in a known shape. */
export function answersIn(
  details: JsonObject,
  text: string,
  questions: Question[],
): string[] | undefined {
  if ('answer' in details && questions.length === 1) return [wordsOf(details.answer)];
  if (isObject(details.answers)) {
    const byText = new Map(Object.entries(details.cancelled === true ? {} : details.answers));
    const given = questions.map(({ text }) => wordsOf(byText.get(text)));
    return byText.size && !given.some(Boolean) ? undefined : given;
  }
  if (!Array.isArray(details.answers))
    return questions.length === 1 && ANSWERED.test(text) ? [text.replace(ANSWERED, '')] : undefined;
  const answers = details.cancelled === true ? [] : asObjects(details.answers);
  const ids = asObjects(details.questions).map(({ id }) => id);
  const indexOf = ({ questionIndex, question, id }: JsonObject): number =>
    asNumber(questionIndex) ??
    (asString(id) ? ids.indexOf(id) : questions.findIndex(({ text }) => text === question));
  if (answers.some((one) => indexOf(one) < 0)) return undefined;
  return questions.map((_, index) => {
    const given = answers.find((one) => indexOf(one) === index) ?? {};
    return wordsOf(given.answer) || wordsOf(given.selected) || firstText(given, 'label', 'value');
  });
}
