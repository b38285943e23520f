/** The key of the setting that holds the history's folder. */
export const HISTORY_SETTING = 'historyFolder';
