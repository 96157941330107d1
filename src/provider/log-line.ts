/** Fields that the SDKs add to every line. */
const routine = /^(?:@|tf_(?:provider_addr|proto_version|req_id|rpc|mux_provider)$|timestamp$)/;

/** go-plugin's own lines have no module. A plan prints thousands of these, too many to parse. */
const sdkChatter =
  /^\{"@caller":"[^"]*","@level":"(?:trace|debug|info)",.*?"@module":"sdk[."]|^\{"@level":"(?:trace|debug|info)",(?!.*"@module":"(?!sdk[."]))/;

/**
 * A line of the provider's standard error, made readable. The SDKs' own chatter below WARN gives `undefined`: it is
 * hundreds of lines a command.
 */
export function readableLogLine(line: string): string | undefined {
  if (sdkChatter.test(line)) return undefined;
  // One process serves a configuration's plan and apply, which SDKv2 remarks on.
  if (line.includes('Previously configured provider being re-configured')) return undefined;
  let record: Record<string, unknown>;
  try {
    record = line.startsWith('{"@') ? (JSON.parse(line) as Record<string, unknown>) : {};
  } catch {
    return line;
  }
  const { '@level': level, '@message': message } = record;
  if (typeof level !== 'string' || typeof message !== 'string') return line;
  const shown = (value: unknown): string =>
    typeof value === 'string' && /^[^\s"]+$/.test(value) ? value : JSON.stringify(value);
  const fields = Object.entries(record).flatMap(([name, value]) =>
    routine.test(name) ? [] : `${name}=${shown(value)}`,
  );
  return [`[${level.toUpperCase()}]`, message, ...fields].join(' ');
}
