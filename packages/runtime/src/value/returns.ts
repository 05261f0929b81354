/** What a user's function may give back: the result or nothing, now or later. */
// eslint-disable-next-line @typescript-eslint/no-invalid-void-type -- a function without `return` must fit
export type Returns<Result> = Promise<Result | undefined | void> | Result | undefined | void;
