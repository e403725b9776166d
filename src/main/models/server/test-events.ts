// Server-sent events for the tests' servers.

export function events(sent: object[]): string {
  return sent.map((event) => `data: ${JSON.stringify(event)}\n\n`).join('')
}

/** A stream of the Responses API that reasons, says "Go." and makes the call. */
export function responseEvents({ name, args }: { name: string; args: object }, namespace?: string): object[] {
  const item = (output_index: number, done: object, ...deltas: object[]): object[] => [
    { type: 'response.output_item.added', output_index, item: { ...done, encrypted_content: undefined } },
    ...deltas.map((delta) => ({ output_index, ...delta })),
    { type: 'response.output_item.done', output_index, item: done },
  ]
  const written = JSON.stringify(args)
  const call = {
    type: 'function_call',
    id: 'fc_1',
    call_id: 'call_1',
    name,
    namespace,
    arguments: written,
    status: 'completed',
  }
  return [
    { type: 'response.created', response: { id: 'resp_1', created_at: 1, model: 'any', error: null } },
    ...item(0, { type: 'reasoning', id: 'rs_1', encrypted_content: 'signed' }),
    ...item(
      1,
      { type: 'message', id: 'msg_1' },
      { type: 'response.output_text.delta', item_id: 'msg_1', delta: 'Go.' },
    ),
    ...item(2, call, { type: 'response.function_call_arguments.delta', item_id: 'fc_1', delta: written }),
    { type: 'response.completed', response: { usage: { input_tokens: 90, output_tokens: 9 } } },
  ]
}
