import { django } from './apps/django.js'
import { dokuwiki } from './apps/dokuwiki.js'
import { gitea } from './apps/gitea.js'
import { redmine } from './apps/redmine.js'
import { roundcube } from './apps/roundcube.js'
import { tiddlywiki } from './apps/tiddlywiki.js'
import { wordpress } from './apps/wordpress.js'

/** By the app's name. No chore depends on what another has changed. */
export const CHORES = { django, wordpress, roundcube, gitea, tiddlywiki, dokuwiki, redmine }
