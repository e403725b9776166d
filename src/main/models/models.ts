import { basename } from 'node:path'
import type { ModelChoice, ModelState, ServedChoice } from '../../shared/model.ts'
import { untilAborted } from '../../shared/deferred.ts'
import type { OnWait } from '../../shared/tasks/model-wait.ts'
import { addressOf } from './addresses.ts'
import { checkChoice, leavesComputer, promptHostOf } from './choice.ts'
import { CATALOG, type Catalog, unknownModel } from './download/catalog.ts'
import { Download, type DownloadOptions } from './download/download.ts'
import { checkGgufFile } from './local/gguf-file.ts'
import { LocalRunner } from './local/runner.ts'
import type { Model, Prompt, Reply } from './model.ts'
import type { Providers } from './providers.ts'
import { ServerModel } from './server/server-model.ts'
import { LAPTOP_CONTEXT_TOKENS, promptTokensOf } from './sizes.ts'

type LocalChoice = Exclude<ModelChoice, ServedChoice>

export interface ModelsOptions extends DownloadOptions {
  /** Undefined means the default download. */
  choice: ModelChoice | undefined
  providers: Providers
  catalog?: Catalog
}

/** The user's choice of model, the downloads, and the way to a `Model`. */
export class Models {
  private readonly catalog: Catalog
  private readonly downloads: Download[]
  /** Kept between tasks, so that what a server cannot do is found out once. */
  private readonly servers = new Map<string, ServerModel>()
  private readonly runner = new LocalRunner(async (path, device) =>
    (await import('./local/start-worker.ts')).startWorker(path, device),
  )
  private readonly closed = new AbortController()
  private choice: ModelChoice

  constructor(private readonly options: ModelsOptions) {
    this.catalog = options.catalog ?? CATALOG
    this.choice = options.choice ?? { kind: 'download', id: this.catalog[0].id }
    const onChange = (): void => this.changed()
    this.downloads = this.catalog.map((entry) => new Download(entry, { ...options, onChange }))
  }

  state(): ModelState {
    return {
      choice: this.choice,
      name: this.nameOf(this.choice),
      leavesComputer: leavesComputer(this.choice),
      downloads: this.downloads.map((download) => download.state()),
    }
  }

  choose(choice: ModelChoice): void {
    this.choice = checkChoice(choice, this.catalog)
    this.servers.clear()
    this.changed()
  }

  /** Starts or resumes a download. A failure shows in `state`. */
  download(id: string): void {
    this.downloadOf(id)
      .complete()
      .catch(() => undefined)
  }

  pauseDownload(id: string): void {
    this.downloadOf(id).pause()
  }

  /**
   * Does no work and never throws: whatever is wrong with the choice rejects the first reply.
   * `apiKey` takes the place of the key that Errand holds for the chosen server.
   */
  open(choice: ModelChoice = this.choice, apiKey?: string): Model {
    const name = this.nameOf(choice)
    const untilClosed = (signal: AbortSignal): AbortSignal => AbortSignal.any([signal, this.closed.signal])
    if (choice.kind === 'download' || choice.kind === 'file') {
      const download = this.downloads.find(({ entry }) => choice.kind === 'download' && entry.id === choice.id)
      return {
        name,
        promptTokens: promptTokensOf(LAPTOP_CONTEXT_TOKENS),
        get needsDownload() {
          return download !== undefined && download.state().state !== 'ready'
        },
        reply: (prompt, signal, onWait) => this.replyLocally(choice, prompt, untilClosed(signal), onWait),
      }
    }
    const server = this.serverOf(choice, apiKey)
    return {
      name,
      host: promptHostOf(choice),
      get promptTokens() {
        return server.promptTokens
      },
      get sees() {
        return server.sees
      },
      reply: (prompt, signal, onWait) => server.reply(prompt, untilClosed(signal), onWait),
    }
  }

  close(): void {
    this.closed.abort(new Error('Errand is closing.'))
    for (const download of this.downloads) download.pause()
    this.runner.close()
  }

  private async replyLocally(
    choice: LocalChoice,
    prompt: Prompt,
    signal: AbortSignal,
    onWait?: OnWait,
  ): Promise<Reply> {
    signal.throwIfAborted()
    if (choice.kind === 'file') {
      checkGgufFile(choice.path)
      return this.runner.reply(choice.path, prompt, signal, onWait)
    }
    const download = this.downloadOf(choice.id)
    await untilAborted(download.complete(), signal)
    return this.runner.reply(download.path, prompt, signal, onWait)
  }

  private serverOf(choice: ServedChoice, apiKey: string | undefined): ServerModel {
    const id = JSON.stringify([choice, apiKey])
    const server =
      this.servers.get(id) ?? new ServerModel(choice, () => this.options.providers.endpoint(choice, apiKey))
    this.servers.set(id, server)
    return server
  }

  private downloadOf(id: string): Download {
    const download = this.downloads.find(({ entry }) => entry.id === id)
    if (!download) throw unknownModel(id, this.catalog)
    return download
  }

  private nameOf(choice: ModelChoice): string {
    switch (choice.kind) {
      case 'download':
        return this.catalog.find((entry) => entry.id === choice.id)?.name ?? choice.id
      case 'file':
        return basename(choice.path).replace(/\.gguf$/i, '')
      default:
        return choice.name || new URL(addressOf(choice)).host
    }
  }

  private changed(): void {
    if (!this.closed.signal.aborted) this.options.onChange()
  }
}
