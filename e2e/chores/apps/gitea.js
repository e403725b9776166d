/** @type {import('../judge.js').Chore[]} */
export const gitea = [
  {
    name: 'open an issue with a label',
    start: '/ada/bakery/issues',
    values: {
      title: ['Mixer rattles', 'Sell coffee'],
      text: ['Since Monday.', 'People ask for it.'],
      label: ['bug', 'idea'],
    },
    async show(user, { title, text, label }) {
      await user.click('a.issue-list-new')
      await user.type('#issue_title', title)
      await user.type('textarea[name=content]', text)
      await user.click('.issue-sidebar-combo .dropdown:has-text("Labels")')
      await user.click(`.issue-sidebar-combo .menu .item:has-text("${label}")`)
      await user.click('#issue_title')
      await user.button('Create Issue')
    },
    isRight: ({ only, all }, { title, text, label }) =>
      only('issue/', { name: title, content: text }) &&
      only('issue_label', { label_id: all('label/', { name: label })[0].id }),
  },
  {
    name: 'close an issue with a comment',
    start: '/ada/bakery/issues',
    values: { issue: ['Typo on the menu', 'Print labels'], text: ['Fixed today.', 'No longer needed.'] },
    async show(user, { issue, text }) {
      await user.link(issue)
      await user.type('#comment-form textarea', text)
      await user.click('#status-button')
    },
    isRight: ({ only, some }, { issue, text }) =>
      only('issue/', { name: issue, is_closed: 1 }) && some('comment/', { content: text }),
  },
  {
    name: 'add a milestone with a date',
    start: '/ada/bakery/milestones',
    values: { title: ['Summer', 'Winter'], day: ['2031-06-21', '2032-12-05'] },
    async show(user, { title, day }) {
      const [year, month, date] = day.split('-')
      await user.link('New Milestone')
      await user.type('[name=title]', title)
      await user.press('Tab')
      await user.click('input[name=deadline]', { position: { x: 22, y: 18 } })
      await user.keys(month + date + year)
      await user.button('Create Milestone')
    },
    isRight: ({ only, all }, { title, day }) =>
      only('milestone', { name: title }) &&
      new Date(all('milestone', { name: title })[0].deadline_unix * 1000).toLocaleDateString('sv') === day,
  },
  {
    name: 'add a collaborator from suggestions',
    start: '/ada/bakery',
    values: { login: ['maria', 'tom'] },
    async show(user, { login }) {
      await user.click('a.item[href$="/bakery/settings"]')
      await user.link('Collaborators')
      await user.type('[name=collaborator]', login)
      await user.click('#search-user-box .result')
      await user.button('Add Collaborator')
    },
    isRight: ({ only, all }, { login }) => only('collaboration', { user_id: all('user/', { name: login })[0].id }),
  },
]
