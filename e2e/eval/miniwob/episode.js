/* global core, report, SEED, WOB_RAW_REWARD_GLOBAL */
// Runs in a MiniWoB++ page: starts its seeded episode, and reports the goal and the reward.
const style = document.head.appendChild(document.createElement('style'))
style.textContent = '#reward-display, #click-canvas, #sync-task-cover { display: none !important }'

addEventListener('load', () => {
  const { endEpisode } = core
  core.endEpisode = (...args) => {
    endEpisode(...args)
    void report('reward', WOB_RAW_REWARD_GLOBAL)
  }
  Math.seedrandom(SEED)
  // The evaluation has a time limit of its own.
  core.EPISODE_MAX_TIME = 1e9
  core.startEpisodeReal()
  core.clearTimer()
  void report('goal', core.getUtterance())
})
