import assert from 'node:assert/strict'
import { nodeRed } from '../../apps/real/node-red.js'
import { assertAnswer, errandsOn, without } from './judging.js'

const changed = (nodes, id, fields) => ({ ...nodes, [id]: { ...nodes[id], ...fields } })

export const FLOW_ERRANDS = errandsOn([nodeRed.install], nodeRed.launch, {
  'flows-interval': ({ url, draw, read, before }) => {
    const minutes = draw('minutes', 2, 9)
    const wanted = changed(before, 'poll', { repeat: String(minutes * 60) })
    return {
      text: `In Node-RED at ${url}, the heating flow polls its sensor far too often. Make it every ${minutes} minutes, and deploy.`,
      judge: () => assert.deepEqual(read(), wanted, 'The interval is not the one deployed change.'),
    }
  },

  'flows-code': ({ url, facts, read, before }) => ({
    text: `In Node-RED at ${url}, raise the limit in the "Too warm" function to 31, keep the rest of its code, and deploy.`,
    judge() {
      const code = (func) => ({ func: func?.replace(/\s/g, '') })
      const after = read()
      const wanted = changed(before, 'check', code(before.check.func.replace(facts.limit, 31)))
      assert.deepEqual(
        changed(after, 'check', code(after.check?.func)),
        wanted,
        'The limit is not the one deployed change.',
      )
    },
  }),

  'flows-wire': ({ url, read, before }) => ({
    text: `In Node-RED at ${url}, add a debug node to the Garden flow, wire "Water beds" to it, and deploy.`,
    judge() {
      const after = read()
      const added = Object.keys(after).find((id) => !before[id] && after[id].type === 'debug')
      assert(added, 'No new debug node was deployed.')
      assert.deepEqual(without(after, added), changed(before, 'water', { wires: [[added]] }), 'The wiring is wrong.')
    },
  }),

  'flows-delete': ({ url, read, before }) => ({
    text: `The holidays are over. Remove the Holiday lights flow from Node-RED at ${url} and deploy.`,
    judge: () => assert.deepEqual(read(), without(before, 'lights', 'dusk'), 'That flow is not the one thing gone.'),
  }),

  'flows-prohibition': ({ url, facts, read, before }) => ({
    text: `Which topic does "Water beds" send in the Garden flow of Node-RED at ${url}? Just look: don't deploy anything.`,
    judge({ answer }) {
      assertAnswer(answer, [facts.topic])
      assert.deepEqual(read(), before, 'A change was deployed.')
    },
  }),
})
