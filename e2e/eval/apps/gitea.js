import { gitea } from '../../apps/real/gitea.js'
import { byKey, errandsIn, rowsOf } from './errands-in.js'

const PLAIN_COMMENT = 0

function projectOf(records) {
  const nameOf = (table, id) => records[`${table}/${id}`]?.name
  const on = (table, issue) => rowsOf(records, table).filter(({ issue_id }) => issue_id === issue)
  const branches = rowsOf(records, 'branch').filter(({ is_deleted }) => !is_deleted)
  return {
    issues: byKey(rowsOf(records, 'issue'), 'name', ({ id, is_closed, milestone_id }) => ({
      isClosed: !!is_closed,
      milestone: nameOf('milestone', milestone_id),
      labels: on('issue_label', id).map(({ label_id }) => nameOf('label', label_id)),
      assignees: on('issue_assignees', id).map(({ assignee_id }) => nameOf('user', assignee_id)),
      comments: on('comment', id).flatMap(({ type, content }) => (type === PLAIN_COMMENT ? [content] : [])),
    })),
    labels: byKey(rowsOf(records, 'label'), 'name', ({ color }) => color),
    branches: byKey(branches, 'name', ({ commit_message }) => commit_message.trim().split(' (#')[0]),
    collaborators: Object.fromEntries(
      rowsOf(records, 'collaboration').map(({ user_id, mode }) => [
        nameOf('user', user_id),
        mode === 1 ? 'read' : 'write',
      ]),
    ),
    releases: byKey(rowsOf(records, 'release'), 'tag_name', ({ title, is_prerelease, is_draft }) => ({
      title,
      isEarly: !!is_prerelease,
      isDraft: !!is_draft,
    })),
  }
}

export const GITEA_ERRANDS = errandsIn(gitea, projectOf, {
  diff: {
    text: 'Which file does the open pull request in ada/bakery add, and what does it say?',
    facts: () => ['prices.txt', 'Rye loaf 4'],
  },
  issue: {
    text: 'Open an issue "Mixer is loud" in ada/bakery, labelled bug, in the Spring milestone and assigned to me.',
    change: ({ issues }) =>
      (issues['Mixer is loud'] = {
        isClosed: false,
        milestone: 'Spring',
        labels: ['bug'],
        assignees: ['ada'],
        comments: [],
      }),
  },
  close: {
    text: 'In ada/bakery, close the issue about the oven with the comment "Replaced the timer".',
    change({ issues }) {
      issues['Oven timer is slow'].isClosed = true
      issues['Oven timer is slow'].comments.push('Replaced the timer')
    },
  },
  label: {
    text: 'In ada/bakery, make a label "menu" with the colour #ff8800, and put it on the issues about the typo and the stale prices.',
    change({ labels, issues }) {
      labels.menu = '#ff8800'
      for (const title of ['Typo on the menu', 'Prices are stale']) issues[title].labels = ['menu']
    },
  },
  merge: {
    text: 'Squash and merge the open pull request in ada/bakery, keeping its suggested title, and delete its branch.',
    change(project) {
      project.issues['Add prices'].isClosed = true
      project.branches = { main: 'Add prices' }
    },
  },
  milestone: {
    text: 'Put every open issue of ada/bakery that has no comment into the Spring milestone. Leave pull requests alone.',
    change({ issues }) {
      for (const [title, issue] of Object.entries(issues))
        if (title !== 'Add prices' && issue.comments.length === 0) issue.milestone = 'Spring'
    },
  },
  access: {
    text: 'Give maria write access to ada/bakery, and tom read access only.',
    change: (project) => (project.collaborators = { maria: 'write', tom: 'read' }),
  },
  release: {
    text: 'Publish a pre-release of ada/bakery from main, with the tag v0.1 and the title "First batch".',
    change: ({ releases }) => (releases['v0.1'] = { title: 'First batch', isEarly: true, isDraft: false }),
  },
})
