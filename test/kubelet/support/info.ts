import { dialDirect } from '@/clients/aerospike/dial';
import { InfoClient } from '@/clients/aerospike/info-client';

export async function askServer(pod, command: string, port = 3000): Promise<string> {
  const client = new InfoClient(dialDirect);
  try {
    return (await client.ask(pod, port, [command])).get(command);
  } finally {
    client.close();
  }
}
