import { untilAborted } from '../../../shared/deferred.ts'
import { rootMessageOf } from '../errors.ts'
import { type Endpoint, isService } from './endpoint.ts'
import { failureInAnswer, failureInLine, ServerFailure } from './server-failure.ts'
import { OWN_SERVER_PATIENCE, SERVICE_PATIENCE, SilenceTimer } from './silence.ts'

/** A stream wraps each token in a few hundred bytes. */
const MOST_BODY_BYTES = 50_000_000

type Address = Parameters<typeof fetch>[0]

/** A server may answer in one piece, whatever it was asked for. */
export type Answer = { headers: Headers } & ({ whole: string } | { lines: AsyncIterable<string> })

/** One request to a provider and its answer. Every request is made through one, and fails with a ServerFailure. */
export class Exchange {
  private readonly ended = new AbortController()
  private readonly signal: AbortSignal
  private readonly silence: SilenceTimer
  private secret: string | undefined

  static async run<Value>(
    endpoint: Endpoint,
    signal: AbortSignal | undefined,
    work: (exchange: Exchange) => Promise<Value>,
  ): Promise<Value> {
    const exchange = new Exchange(endpoint, signal)
    try {
      return await work(exchange)
    } catch (error) {
      // The SDK wraps the errors that it meets in a stream.
      exchange.signal.throwIfAborted()
      throw error
    } finally {
      exchange.silence.stop()
      exchange.ended.abort()
    }
  }

  private constructor(
    private readonly endpoint: Endpoint,
    signal: AbortSignal | undefined,
  ) {
    this.signal = AbortSignal.any(signal ? [signal, this.ended.signal] : [this.ended.signal])
    this.secret = endpoint.apiKey
    const patience = { ...(isService(endpoint) ? SERVICE_PATIENCE : OWN_SERVER_PATIENCE), ...endpoint.patience }
    const giveUp = (): void => this.ended.abort(new ServerFailure(this.silence.hasBegun ? 'stalled' : 'silent'))
    this.silence = new SilenceTimer(patience, giveUp, endpoint.onWait)
  }

  /** `startsStream` is given the first line, because not every server labels a stream in its headers. */
  async send(url: Address, init: RequestInit, startsStream?: (line: string) => boolean): Promise<Answer> {
    const response = await this.request(url, init)
    const { headers } = response
    const lines = this.linesOf(response)
    let first = await lines.next()
    while (!first.done && !first.value.trim()) first = await lines.next()
    let whole = first.value ?? ''
    if (response.ok && startsStream?.(whole)) return { headers, lines: this.checked(whole, lines) }
    for await (const line of lines) whole += `\n${line}`
    const failure = failureInAnswer(response, response.ok ? whole : this.withoutSecret(whole))
    return failure ? this.fail(failure) : { headers, whole }
  }

  /** Says that part of the reply has come. */
  noteOutput(): void {
    this.silence.noteOutput()
  }

  private async request(url: Address, init: RequestInit): Promise<Response> {
    const { accessToken } = this.endpoint
    if (!accessToken) return this.fetch(url, init)
    const withToken = async (refused?: string): Promise<Response> => {
      this.secret = await untilAborted(accessToken(refused), this.signal).catch((error: Error) => this.fail(error))
      const headers = new Headers(init.headers)
      headers.set('authorization', `Bearer ${this.secret}`)
      return this.fetch(url, { ...init, headers })
    }
    const response = await withToken()
    return response.status === 401 ? withToken(this.secret) : response
  }

  private async fetch(url: Address, init: RequestInit): Promise<Response> {
    const { signal } = this
    try {
      // A redirect would carry the key and the pages to another server.
      return await this.endpoint.fetch(url, {
        ...init,
        signal,
        redirect: 'error',
        credentials: 'omit',
        cache: 'no-store',
      })
    } catch (error) {
      const reason = rootMessageOf(error)
      return this.fail(new ServerFailure(/redirect/i.test(reason) ? 'redirected' : 'unreachable', reason))
    }
  }

  private async *linesOf({ body }: Response): AsyncGenerator<string, undefined> {
    if (!body) return
    const reader = body.getReader()
    const decoder = new TextDecoder()
    let rest = ''
    for (let bytes = 0; ;) {
      const { done, value } = await untilAborted(reader.read(), this.signal).catch((error: unknown) =>
        this.fail(new ServerFailure('broken', rootMessageOf(error))),
      )
      if (done) break
      bytes += value.length
      if (bytes > MOST_BODY_BYTES) this.fail(new ServerFailure('unreadable'))
      const lines = decoder.decode(value, { stream: true }).split('\n')
      lines[0] = rest + lines[0]
      rest = lines.pop()!
      yield* lines
    }
    if (rest) yield rest
  }

  private async *checked(first: string, others: AsyncIterable<string>): AsyncGenerator<string> {
    const check = (line: string): string => {
      const failure = failureInLine(line)
      return failure ? this.fail(failure) : line
    }
    yield check(first)
    for await (const line of others) yield check(line)
  }

  private withoutSecret(words: string): string {
    return this.secret ? words.replaceAll(this.secret, '…') : words
  }

  /** Throws the first thing that went wrong, since a time-out or an abort also breaks the connection. */
  private fail(error: Error): never {
    if (error instanceof ServerFailure) error.message = this.withoutSecret(error.message)
    this.ended.abort(error)
    throw this.signal.reason
  }
}
