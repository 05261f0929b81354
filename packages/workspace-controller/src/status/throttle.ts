/** Lets a number of actions through in each second. */
export class Throttle {
  private second = NaN;
  private used = 0;

  constructor(private readonly perSecond: number) {}

  /** Zero when the action may go ahead. Otherwise how long to wait, which grows with the crowd turned away. */
  delay(now: number): number {
    const second = Math.floor(now / 1000);
    if (second !== this.second) [this.second, this.used] = [second, 0];
    return Math.floor(this.used++ / this.perSecond) * 1000;
  }
}
