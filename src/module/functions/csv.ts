import { parse } from 'csv-parse/sync';

/** As `csvdecode()`: an object of strings for each row, by the names in the first. */
export const decode = (text: string): unknown =>
  parse(text.replaceAll('\r\n', '\n'), { columns: true, skip_empty_lines: true, record_delimiter: '\n' });
