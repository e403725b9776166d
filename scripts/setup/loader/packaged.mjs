// The entry of a build that was packaged with the test runtime, which then skips its own loader.
import './confine.cjs'
import '../../../out/main/index.js'
