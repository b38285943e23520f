// Browser features that only Chromium has, and that TypeScript's own library therefore leaves out.

interface FileSystemHandle {
  queryPermission(): Promise<PermissionState>;
  requestPermission(): Promise<PermissionState>;
}

interface FileSystemChangeRecord {
  changedHandle: FileSystemFileHandle | FileSystemDirectoryHandle | null;
  relativePathComponents: string[];
  type: 'appeared' | 'disappeared' | 'modified' | 'moved' | 'unknown' | 'errored';
}

declare class FileSystemObserver {
  constructor(callback: (records: FileSystemChangeRecord[]) => void);
  observe(handle: FileSystemHandle, options: { recursive: boolean }): Promise<void>;
}

interface InstallPromptEvent extends Event {
  prompt(): Promise<unknown>;
}

interface WindowEventMap {
  beforeinstallprompt: InstallPromptEvent;
}

interface Window {
  showDirectoryPicker?(options: { id: string }): Promise<FileSystemDirectoryHandle>;
  launchQueue?: {
    setConsumer(
      consumer: (launch: { files: FileSystemFileHandle[]; targetURL?: string }) => void,
    ): void;
  };
}
