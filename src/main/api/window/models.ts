import { shell } from 'electron'
import type { modelCommands, ModelsState } from '../../../shared/bridge/models.ts'
import { type ModelChoice, SERVICES } from '../../../shared/model.ts'
import { testModel } from '../../models/test-model.ts'
import type { MainWindow } from '../../browser/window/main-window.ts'
import type { Services } from '../services.ts'
import { chooseFile } from './file-dialogs.ts'
import type { WindowPart } from './part.ts'

export function modelsPart(
  { models, providers, settings }: Services,
  main: MainWindow,
): WindowPart<typeof modelCommands, ModelsState> {
  const chooseModel = (choice: ModelChoice): void => {
    models.choose(choice)
    settings.entry<ModelChoice>('model').set(choice)
  }
  return {
    state: () => ({ model: models.state() }),
    commands: {
      chooseModel,
      async chooseModelFile() {
        const path = await chooseFile(main, { name: 'GGUF model', extensions: ['gguf'] })
        if (path) chooseModel({ kind: 'file', path })
      },
      downloadModel: ({ id }) => models.download(id),
      pauseDownload: ({ id }) => models.pauseDownload(id),
      listModels: (provider) => providers.list(provider),
      findModelServers: () => providers.findLocal(),
      testModel: () => testModel(models.open()),
      getKeySource: (provider) => providers.keys.sourceFor(provider),
      saveApiKey: ({ provider, key }) => providers.keys.save(provider, key),
      removeApiKey: (provider) => providers.keys.remove(provider),
      openKeysPage: ({ kind }) => shell.openExternal(SERVICES[kind].keysPage),
    },
  }
}
