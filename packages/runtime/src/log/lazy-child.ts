import type { LogFields, Logger, LogLevel } from './logger';

/** A child logger that is made for its first line. Most reconciles have none, and making one is not cheap. */
export class LazyChild implements Logger {
  private made: Logger | undefined;

  constructor(
    private readonly parent: Logger,
    private readonly fields: LogFields,
  ) {}

  debug(message: string, fields?: LogFields): void {
    if (this.isLevelEnabled('debug')) this.logger.debug(message, fields);
  }

  info(message: string, fields?: LogFields): void {
    this.logger.info(message, fields);
  }

  warn(message: string, fields?: LogFields): void {
    this.logger.warn(message, fields);
  }

  error(message: string, fields?: LogFields): void {
    this.logger.error(message, fields);
  }

  child(fields: LogFields): Logger {
    return this.logger.child(fields);
  }

  isLevelEnabled(level: LogLevel): boolean {
    return this.parent.isLevelEnabled?.(level) ?? true;
  }

  private get logger(): Logger {
    return (this.made ??= this.parent.child(this.fields));
  }
}
