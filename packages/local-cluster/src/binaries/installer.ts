export interface Installation {
  /** An empty folder. The programs go in its `bin`. */
  readonly target: string;
  /** For whatever else the installer needs to write. */
  readonly scratch: string;
  readonly onProgress: (message: string) => void;
  readonly signal: AbortSignal | undefined;
}

/** One way to get the programs. It throws, with a short reason, when that way is closed. */
export interface Installer {
  readonly source: string;
  install(installation: Installation): Promise<void>;
}
