import { shell } from 'electron'
import { z } from 'zod'
import {
  CHATGPT,
  keyedProviderSchema,
  modelChoiceSchema,
  providerSchema,
  serviceSchema,
  SERVICES,
  type ModelChoice,
} from '../../../shared/model.ts'
import type { MainWindow } from '../../browser/window/main-window.ts'
import { testModel } from '../../models/test-model.ts'
import { command, none } from '../command.ts'
import type { Services } from '../services.ts'
import { chooseFile } from './file-dialogs.ts'

const download = z.object({ id: z.string() })

export function modelCommands(
  { models, providers, settings }: Pick<Services, 'models' | 'providers' | 'settings'>,
  main: MainWindow,
) {
  function choose(choice: ModelChoice): void {
    models.choose(choice)
    settings.entry<ModelChoice>('model').set(choice)
  }

  return {
    chooseModel: command('window', modelChoiceSchema, choose),
    chooseModelFile: command('window', none, async () => {
      const path = await chooseFile(main, { name: 'GGUF model', extensions: ['gguf'] })
      if (path) choose({ kind: 'file', path })
    }),
    downloadModel: command('window', download, ({ id }) => models.download(id)),
    pauseDownload: command('window', download, ({ id }) => models.pauseDownload(id)),
    listModels: command('window', providerSchema, (provider) => providers.list(provider)),
    /** Tries the loopback ports that model servers usually listen on. */
    findModelServers: command('window', none, () => providers.findLocal()),
    /** Has the chosen model make one tool call. */
    testModel: command('window', none, () => testModel(models.open())),
    getKeySource: command('window', keyedProviderSchema, (provider) => providers.keys.sourceFor(provider)),
    saveApiKey: command('window', z.object({ provider: keyedProviderSchema, key: z.string() }), ({ provider, key }) =>
      providers.keys.save(provider, key),
    ),
    removeApiKey: command('window', keyedProviderSchema, (provider) => providers.keys.remove(provider)),
    /** Opens the page in the system's browser, where the user is likely to be signed in. */
    openKeysPage: command('window', z.object({ kind: serviceSchema }), ({ kind }) =>
      shell.openExternal(SERVICES[kind].keysPage),
    ),
    getChatGpt: command('window', none, () => providers.chatGpt.state()),
    /** Ends when the user has signed in, in the system's browser, or when the sign-in is cancelled. */
    signInToChatGpt: command('window', z.object({ asAnother: z.boolean() }), async ({ asAnother }) => {
      await providers.chatGpt.signIn((url) => shell.openExternal(url), asAnother)
      const account = providers.chatGpt.state()
      if (account.isSignedIn) main.bringForward()
      return account
    }),
    cancelChatGptSignIn: command('window', none, () => providers.chatGpt.cancelSignIn()),
    signOutOfChatGpt: command('window', none, () => providers.chatGpt.signOut()),
    openChatGptUsage: command('window', none, () => shell.openExternal(CHATGPT.usagePage)),
  }
}
