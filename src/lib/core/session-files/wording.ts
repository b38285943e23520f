import type { BriefLanguage } from '../resume/request';
import { plural } from '../text/format';

const en = {
  noOpening: '[The session starts here.]',
  summary: '[Summary of the earlier part of this session]',
  userRan: '[The user ran this directly]',
  output: '[Output, not the user’s words]',
  report: '[Report from background work, not the user’s words]',
  branchSummary: '[Summary of an approach that the user left]',
  info: '[Note in the log]',
  interrupt: '[The user interrupted here.]',
  subagentTask: '[The agent gave this task to a subagent, whose work follows]',
  image: '[An image is not included.]',
  noOutput: '[No output]',
  notRecorded: '[The log does not record this call’s result.]',
  noResult: '[This call has no result at this point.]',
  awaitsAnswer: '[The user answers in the next message.]',
  trimmed: (count: number): string => `[… ${plural(count, 'character')} trimmed …]`,
  closing: '[Note from Coppice, which rebuilt this history from a log]',
  foreignTools: 'The calls above name the original agent’s tools. Use your own.',
  folder: (folder: string): string =>
    `The work was in ${folder}. If your working folder is another, read those paths as inside yours.`,
  shortened: (count: number): string =>
    `To fit the context window, ${plural(count, 'older tool output or long text', 'older tool outputs or long texts')} had to be trimmed. Read files again before relying on them.`,
  dropped: (count: number): string =>
    `To fit the context window, ${plural(count, 'older call or message', 'older calls and messages')} had to be left out.`,
  editedBrief: '[The user’s own handover. Where it differs from the history above, it holds.]',
  followBrief: 'Go on as my handover above says.',
  answer: (answer: string): string => `My answer: ${answer}`,
  answerTo: (question: string, answer: string): string => `My answer to “${question}”: ${answer}`,
  goal: (goal: string): string => `Next goal: ${goal}`,
};

export type FileWording = typeof en;

const ko: FileWording = {
  noOpening: '[세션이 여기서 시작됩니다.]',
  summary: '[이 세션의 앞부분 요약]',
  userRan: '[사용자가 직접 실행함]',
  output: '[출력이며 사용자의 말이 아님]',
  report: '[백그라운드 작업의 보고이며 사용자의 말이 아님]',
  branchSummary: '[사용자가 그만둔 접근의 요약]',
  info: '[로그의 메모]',
  interrupt: '[사용자가 여기서 중단했습니다.]',
  subagentTask: '[에이전트가 하위 에이전트에게 맡긴 작업이며, 그 작업이 이어집니다]',
  image: '[이미지는 포함되지 않았습니다.]',
  noOutput: '[출력 없음]',
  notRecorded: '[로그에 이 호출의 결과가 기록되어 있지 않습니다.]',
  noResult: '[이 시점에는 이 호출의 결과가 없습니다.]',
  awaitsAnswer: '[사용자가 다음 메시지에서 답합니다.]',
  trimmed: (count) => `[… ${count}자 생략 …]`,
  closing: '[로그에서 이 기록을 재구성한 Coppice의 메모]',
  foreignTools: '위 호출은 원래 에이전트의 도구 이름을 씁니다. 자신의 도구를 사용하세요.',
  folder: (folder) =>
    `작업 폴더는 ${folder}였습니다. 현재 폴더가 다르면 그 경로를 현재 폴더 기준으로 읽으세요.`,
  shortened: (count) =>
    `컨텍스트 창에 맞추려고 오래된 도구 출력이나 긴 글 ${count}개를 줄였습니다. 파일은 다시 읽고 확인하세요.`,
  dropped: (count) => `컨텍스트 창에 맞추려고 오래된 호출과 메시지 ${count}개를 뺐습니다.`,
  editedBrief: '[사용자가 직접 고친 인계 문서입니다. 위 기록과 다르면 이쪽이 우선합니다.]',
  followBrief: '위의 내 인계 문서대로 진행하세요.',
  answer: (answer) => `내 답변: ${answer}`,
  answerTo: (question, answer) => `“${question}”에 대한 내 답변: ${answer}`,
  goal: (goal) => `다음 목표: ${goal}`,
};

export const FILE_WORDING: Record<BriefLanguage, FileWording> = { en, ko };
