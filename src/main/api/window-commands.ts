import { clipboard, dialog, shell } from 'electron'
import { addressOrSearch, webAddress } from '../../shared/addresses.ts'
import type { CommandInput, CommandName, CommandResult, WindowState } from '../../shared/bridge.ts'
import type { ModelChoice } from '../../shared/model.ts'
import { userControls } from '../../shared/space.ts'
import { withLimit, withoutLimit } from '../policy/boundaries.ts'
import { siteAt } from '../policy/sites.ts'
import type { MainWindow } from '../spaces/main-window.ts'
import type { Space } from '../spaces/space.ts'
import type { Services } from './services.ts'

export type Commands = {
  [Name in CommandName]: (input: CommandInput<Name>) => CommandResult<Name> | Promise<CommandResult<Name>>
}

function usersOwn(space: Space): Space {
  if (!userControls(space)) throw new Error('An agent is working in this Space. Take it over first.')
  return space
}

/** What each of the window's commands does. */
export function windowCommands(
  services: Services,
  main: MainWindow,
  state: () => WindowState,
  changed: () => void,
): Commands {
  const { spaces, pauses, permissions, logins, log, runner, models, settings } = services
  const chooseModel = (choice: ModelChoice): void => {
    models.choose(choice)
    settings.set('model', choice)
  }
  return {
    getState: state,
    getTask: ({ taskId }) => log.get(taskId),
    startTask: ({ text }) => ({ taskId: runner.start(text, models.open()).id }),
    stopTask: ({ taskId }) => runner.stop(taskId),
    addLimit: ({ taskId, text }) => runner.changeLimits(taskId, (limits) => withLimit(limits, text)),
    removeLimit: ({ taskId, limit }) => runner.changeLimits(taskId, (limits) => withoutLimit(limits, limit)),
    showFile({ taskId, path }) {
      if (log.get(taskId).files.some((file) => file.path === path)) shell.showItemInFolder(path)
    },

    approve: ({ pauseId, remember }) => pauses.answer(pauseId, { kind: 'approved', remember }),
    deny: ({ pauseId, note }) => pauses.answer(pauseId, { kind: 'denied', note }),
    reply: ({ pauseId, text }) => pauses.answer(pauseId, { kind: 'replied', text }),
    takeOver({ spaceId }) {
      const space = spaces.get(spaceId)
      space.takeOver()
      pauses.answerIn(spaceId, { kind: 'took_over' })
      spaces.show(space)
    },
    handBack({ spaceId }) {
      spaces.get(spaceId).handBack()
      pauses.answerIn(spaceId, { kind: 'handed_back' })
    },

    revokePermission(permission) {
      permissions.revoke(permission)
      changed()
    },
    saveLogin({ site, username, password }) {
      const url = webAddress(site)
      if (!url) throw new Error('Give the address of the sign-in page, such as example.com.')
      logins.save(new URL(url).origin, username, password)
      permissions.noteSignIn(siteAt(url))
      changed()
    },
    removeLogin({ id }) {
      logins.remove(id)
      changed()
    },

    newSpace() {
      const number = spaces.all.filter(({ name }) => /^Space \d+$/.test(name)).length + 2
      spaces.show(spaces.create({ name: `Space ${number}`, owner: 'user', signedOut: false }))
      main.focus('address')
    },
    showSpace: ({ spaceId }) => spaces.show(spaces.get(spaceId)),
    closeSpace: ({ spaceId }) => spaces.close(spaces.get(spaceId)),
    newTab({ address }) {
      const space = userControls(spaces.active) ? spaces.active : spaces.personal()
      space.openTab(address && addressOrSearch(address))
      spaces.show(space)
      if (!address) main.focus('address')
    },
    showTab({ tabId }) {
      const space = usersOwn(spaces.withTab(tabId))
      space.selectTab(tabId)
      spaces.show(space)
    },
    closeTab: ({ tabId }) => usersOwn(spaces.withTab(tabId)).closeTab(tabId),
    openAddress({ address }) {
      if (!address.trim()) return
      const space = usersOwn(spaces.active)
      void (space.activeTab ?? space.openTab()).load(addressOrSearch(address))
    },
    travel: ({ to }) => usersOwn(spaces.active).activeTab?.travel(to),
    inspect: () => spaces.inspectActiveTab(),
    placePage: (area) => main.placePage(area),

    chooseModel,
    async chooseModelFile() {
      const { filePaths } = await dialog.showOpenDialog(main.window, {
        filters: [{ name: 'GGUF model', extensions: ['gguf'] }],
        properties: ['openFile'],
      })
      if (filePaths[0]) chooseModel({ kind: 'file', path: filePaths[0] })
    },
    downloadModel: ({ id }) => models.download(id),
    pauseDownload: ({ id }) => models.pauseDownload(id),
    finishWelcome() {
      settings.set('welcomed', true)
      changed()
    },
    copyText: ({ text }) => clipboard.writeText(text),
  }
}
