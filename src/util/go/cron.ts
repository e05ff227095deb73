const fields = [
  { least: 0, most: 59 },
  { least: 0, most: 23 },
  { least: 1, most: 31 },
  { least: 1, most: 12, names: 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ') },
  { least: 0, most: 6, names: 'sun mon tue wed thu fri sat'.split(' ') },
];

/** Whether robfig/cron v3 reads it as a schedule of five fields. */
export function isCron(text: string): boolean {
  const written = text
    .replace(/^(?:CRON_)?TZ=\S+ /, '')
    .trim()
    .toLowerCase()
    .split(/\s+/);
  const isValid = ({ least, most, names = [] }: (typeof fields)[number], range: string): boolean => {
    const match = /^(?:[*?]|(\w+)(?:-(\w+))?)(?:\/0*[1-9]\d*)?$/.exec(range);
    const [, from = `${least}`, to = `${most}`] = match ?? [];
    const [start = 0, end = 0] = [from, to].map((each) =>
      names.includes(each) ? names.indexOf(each) + least : Number(each),
    );
    return match !== null && least <= start && start <= end && end <= most;
  };
  return (
    written.length === fields.length &&
    fields.every((field, index) => written[index]?.split(',').every((range) => !range || isValid(field, range)))
  );
}
