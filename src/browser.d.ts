// Browser features that only Chromium has, and that TypeScript's own library therefore leaves out.

interface FolderAccess {
  mode?: 'read' | 'readwrite';
}

interface FileSystemHandle {
  queryPermission(access?: FolderAccess): Promise<PermissionState>;
  requestPermission(access?: FolderAccess): Promise<PermissionState>;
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
  showDirectoryPicker?(options: FolderAccess & { id: string }): Promise<FileSystemDirectoryHandle>;
  showOpenFilePicker?(options: { id: string; multiple: boolean }): Promise<FileSystemFileHandle[]>;
  launchQueue?: {
    setConsumer(
      consumer: (launch: { files: FileSystemFileHandle[]; targetURL?: string }) => void,
    ): void;
  };
}

/** In workers only. */
declare class FileReaderSync {
  readAsArrayBuffer(blob: Blob): ArrayBuffer;
}

declare module '*.wasm?url&inline' {
  const dataUrl: string;
  export default dataUrl;
}
