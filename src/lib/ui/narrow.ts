import { MediaQuery } from 'svelte/reactivity';

/** The one breakpoint, as in tokens.css. A narrow screen shows the tree or the pane, not both. */
export const narrow = new MediaQuery('max-width: 760px');
