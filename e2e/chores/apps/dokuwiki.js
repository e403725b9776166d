/** @type {import('../judge.js').Chore[]} */
export const dokuwiki = [
  {
    name: 'add a line to a page',
    start: '/doku.php?id=start',
    values: { boat: ['heron', 'tern'], text: ['The mast is new.', 'The sail is torn.'], summary: ['Mast', 'Damage'] },
    async show(user, { boat, text, summary }) {
      await user.link(boat)
      await user.click('#dokuwiki__pagetools .edit a')
      await user.click('#wiki__text')
      await user.press('Control+End')
      await user.keys(text)
      await user.type('#edit__summary', summary)
      await user.button('Save')
    },
    isRight: ({ only, some }, { boat, text }) =>
      only('data/pages', [boat === 'tern' ? 'keelboat' : 'dinghy', text]) && some(`data/pages/boats/${boat}`, text),
  },
  {
    name: 'make a page from a search',
    start: '/doku.php?id=start',
    values: { title: ['moorings', 'lockers'], text: ['Six are free.', 'Bring a padlock.'] },
    async show(user, { title, text }) {
      await user.type('#qsearch__in', title)
      await user.press('Enter')
      await user.click('#dokuwiki__content a.wikilink2')
      await user.type('#wiki__text', text)
      await user.button('Save')
    },
    isRight: ({ only }, { title, text }) => only('data/pages', text) && only(`data/pages/${title}`, text),
  },
  {
    name: "change a user's groups",
    start: '/doku.php?id=start',
    values: { login: ['ines', 'tom'], groups: ['cooks', 'racers'] },
    async show(user, { login, groups }) {
      await user.click('#dokuwiki__usertools .admin a')
      await user.link('User Manager')
      await user.link(login)
      await user.type('#modify_usergroups', groups)
      await user.button('Save Changes')
    },
    isRight: ({ only }, { login, groups }) => only('conf/users', `:${login}@example.test:${groups}\n`),
  },
  {
    name: 'subscribe to a page',
    start: '/doku.php?id=start',
    values: { title: ['rules', 'races'] },
    async show(user, { title }) {
      await user.link(title)
      await user.click('#dokuwiki__pagetools .subscribe a')
      await user.click('label:has([value=digest])')
      await user.button('Subscribe')
    },
    isRight: ({ only }, { title }) => only('data/meta', 'digest') && only(`data/meta/${title}.mlist`, 'admin'),
  },
  {
    name: 'change a setting',
    start: '/doku.php?do=admin',
    values: { tagline: ['Fair winds', 'Since 1921'] },
    async show(user, { tagline }) {
      await user.link('Configuration Settings')
      await user.type('#config___tagline', tagline)
      await user.button('Save')
    },
    isRight: ({ some }, { tagline }) => some('conf/local.php', `['tagline'] = '${tagline}'`),
  },
]
