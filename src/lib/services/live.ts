import type { Databases } from '$lib/core/import/stores';
import type { Folder } from '$lib/storage/folders';
import { Follower, type FolderNews } from './follow/follower';

export const live = {
  /** Runs until the folder is disconnected or fails. The page ends it by ending the worker. */
  follow: (
    folder: Folder,
    tell: (news: FolderNews) => unknown,
    databases: Databases,
  ): Promise<void> => new Follower(folder, tell, databases).run(),
};
