export interface Endpoint {
  network: 'unix' | 'tcp';
  /** A socket's path, or `host:port`. */
  address: string;
}

export type Protocol = 5 | 6;

export interface Handshake extends Endpoint {
  protocol: Protocol;
}

/** What Terraform adds to a provider's environment. Without a client certificate, go-plugin serves plain HTTP/2. */
export const handshakeEnv = (socketFolder: string): Record<string, string | undefined> => ({
  TF_PLUGIN_MAGIC_COOKIE: 'd602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2',
  PLUGIN_PROTOCOL_VERSIONS: '5,6',
  PLUGIN_MIN_PORT: '10000',
  PLUGIN_MAX_PORT: '25000',
  PLUGIN_UNIX_SOCKET_DIR: socketFolder,
  PLUGIN_CLIENT_CERT: undefined,
});

/** Reads the line with which go-plugin announces its server. */
export function parseHandshake(line: string): Handshake | undefined {
  const [, version, network, address] = /(?:^|\D)1\|(\d+)\|(unix|tcp)\|([^|]+)\|/.exec(line) ?? [];
  if (!address) return undefined;
  if (version !== '5' && version !== '6') {
    throw new Error(
      `The provider speaks plugin protocol ${version}, and Terraform 0.12 or later needs 5 or 6. Upgrade its SDK.`,
    );
  }
  return { protocol: Number(version) as Protocol, network: network as Endpoint['network'], address };
}
