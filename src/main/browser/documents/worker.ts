// The entry of the utility process that parses documents, one at a time.
import { parse, type ParseRequest } from './formats/parse.ts'

process.parentPort.on('message', ({ data }: { data: ParseRequest }) => {
  void parse(data).then((parsed) => process.parentPort.postMessage(parsed))
})
