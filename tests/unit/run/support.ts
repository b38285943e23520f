import type { Session } from '../../../src/lib/core/model/session';
import { runFactsOf } from '../../../src/lib/core/view/run-facts';
import { runLines } from '../../../src/lib/core/view/run-lines';
import { project } from '../../../src/lib/core/view/project';
import { shapeTree } from '../../../src/lib/core/view/shape';

export const rowsOf = ({ nodes }: Session, open = true) =>
  project(shapeTree(nodes, 'nested'), { isOpen: () => open });

export const linesOf = (session: Session, open = true, now?: number) =>
  runLines(rowsOf(session, open), runFactsOf(session), session.summary, now);
