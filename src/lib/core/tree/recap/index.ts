/** The summary of a session: what its owner would write in a pull request or a hand-over note. */

import type { Recap } from '../../model/recap';
import type { Session } from '../../model/session';
import { ROOT_ID } from '../../model/tree';
import { courseOf } from '../course';
import { fitOnScreen } from './fit';
import type { Story } from './items';
import { endedOf, openOf } from './open';
import { shippedOf } from './shipped';
import { troubleOf } from './trouble';
import { askedOf, decisionsOf, doneOf } from './work';

function tell(session: Session): Recap {
  const { nodes, spans, events } = session;
  const story: Story = {
    session,
    course: courseOf(spans.get(ROOT_ID)?.last, events.values()),
    turns: nodes.filter(
      ({ id, kind, aside }) => kind === 'turn' && !aside && !spans.get(id)?.prompt?.entry.private,
    ),
  };
  const [shipped, open] = [shippedOf(story), openOf(story)];
  const ended = endedOf(story);
  return fitOnScreen({
    asked: askedOf(story),
    shipped,
    done: doneOf(story, shipped, [...ended, ...open]),
    decisions: decisionsOf(story),
    trouble: troubleOf(story),
    ended,
    open,
  });
}

const made = new WeakMap<Session, Recap>();

export function recapOf(session: Session): Recap {
  let recap = made.get(session);
  if (!recap) made.set(session, (recap = tell(session)));
  return recap;
}
