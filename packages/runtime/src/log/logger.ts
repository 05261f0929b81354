import type { Logform } from 'winston';
import { loadWinston } from '../libraries/lazy';
import { redactFields, redactText } from './redact';

/** Structured values that go with a log line. */
export type LogFields = Readonly<Record<string, unknown>>;
/** How severe a log line is. */
export type LogLevel = 'debug' | 'info' | 'warn' | 'error';

/** What the runtime needs of a logger. A winston logger fits as it is. */
export interface Logger {
  debug(message: string, fields?: LogFields): void;
  info(message: string, fields?: LogFields): void;
  warn(message: string, fields?: LogFields): void;
  error(message: string, fields?: LogFields): void;
  child(fields: LogFields): Logger;
  /** Lets the runtime skip the work of a line that nobody will see. */
  isLevelEnabled?(level: LogLevel): boolean;
}

/** What `createLogger` writes, and where. */
export interface LoggerOptions {
  /** Default: `info`. */
  readonly level?: LogLevel;
  /** Default: `text` on a terminal, else `json`. */
  readonly format?: 'json' | 'text';
  /** Default: standard error. */
  readonly stream?: NodeJS.WritableStream;
}

const SEVERITY: Readonly<Record<LogLevel, number>> = { debug: 0, info: 1, warn: 2, error: 3 };

/** Escapes line breaks and terminal codes, so that a user's text cannot pose as another log line. */
function oneLine(text: string): string {
  return text.replace(/\p{Cc}/gu, (char) =>
    char === '\n' ? '\\n' : `\\x${char.charCodeAt(0).toString(16).padStart(2, '0')}`,
  );
}

function textLine({ timestamp, level, message, ...fields }: Logform.TransformableInfo): string {
  const pairs = Object.entries(fields)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => {
      const isBare = typeof value === 'string' && /^[^\s"]+$/.test(value);
      return ` ${key}=${isBare ? value : JSON.stringify(value)}`;
    });
  const time = String(timestamp).slice(11, 23);
  return oneLine(`${time} ${level.toUpperCase().padEnd(5)} ${String(message)}${pairs.join('')}`);
}

/** A winston logger that writes one line per entry and keeps credentials out. */
export function createLogger(options: LoggerOptions = {}): Logger {
  const { level = 'info', stream = process.stderr } = options;
  const format = options.format ?? ('isTTY' in stream && stream.isTTY ? 'text' : 'json');
  const open = (): Logger => {
    const winston = loadWinston();
    const render = format === 'text' ? winston.format.printf(textLine) : winston.format.json();
    return winston.createLogger({
      level,
      format: winston.format.combine(winston.format.timestamp(), render),
      // eslint-disable-next-line @typescript-eslint/no-unsafe-class-instance-assignment -- winston types its classes as interfaces
      transports: [new winston.transports.Stream({ stream })],
    });
  };
  return new RedactingLogger(open, (other) => SEVERITY[other] >= SEVERITY[level]);
}

/** Errors are logged where nothing is left to catch another, and their getters may throw. */
function readableFields(fields: LogFields): LogFields {
  try {
    return redactFields(fields);
  } catch {
    return { fields: '[unreadable]' };
  }
}

class RedactingLogger implements Logger {
  private made: Logger | undefined;

  constructor(
    private readonly open: () => Logger,
    readonly isLevelEnabled: (level: LogLevel) => boolean,
  ) {}

  debug(message: string, fields?: LogFields): void {
    this.write('debug', message, fields);
  }

  info(message: string, fields?: LogFields): void {
    this.write('info', message, fields);
  }

  warn(message: string, fields?: LogFields): void {
    this.write('warn', message, fields);
  }

  error(message: string, fields?: LogFields): void {
    this.write('error', message, fields);
  }

  child(fields: LogFields): Logger {
    return new RedactingLogger(() => this.sink.child(readableFields(fields)), this.isLevelEnabled);
  }

  /** Made for the first line. Most reconciles have none, and making one is not cheap. */
  private get sink(): Logger {
    return (this.made ??= this.open());
  }

  private write(level: LogLevel, message: string, fields: LogFields = {}): void {
    if (this.isLevelEnabled(level)) this.sink[level](redactText(message), readableFields(fields));
  }
}

/** Wraps any logger, a host's included, so that credentials never reach it. */
export function redacting(logger: Logger): Logger {
  if (logger instanceof RedactingLogger) return logger;
  return new RedactingLogger(
    () => logger,
    (level) => logger.isLevelEnabled?.(level) ?? true,
  );
}
