/** What the probes in the source see while the test of this name runs. `Choice.key_of` in report.rb gives the same. */
export function keyOf(name: string): string {
  return `r${BigInt(`0x0${Buffer.from(name).toString("hex")}`) % 1_000_000_000_000_037n}`;
}
