// Words that a learner may ask with, where a lesson has another.
import { stem } from "./search-stem.js";

/** A word before the colon also finds those after it. Without a colon, each finds all the others. */
const LINES = `
big bigger biggest huge: large size
large larger: size
tiny little smaller: small
fast faster fastest quick quicker quickly: fast speed performance
speed speedup accelerate: faster optimize
slow slower slowest slowly sluggish: slow performance bottleneck
improve tune: optimize
stop abort terminate: cancel kill
kill: cancel
start begin: launch
run ran: run execute
finish done: complete
fail failure: error
wrong mistake mistakenly bad: error incorrect
crash: error fault
broke broken break: bug error
fix repair: solve debug
hang stuck freeze frozen forever: deadlock hang
wait: pending synchronize
delete remove erase
undo revert
change modify edit
make: create
build built: build compile
pick choose chose select
check verify
see view look show: display show
find: search
ask: request
get fetch: obtain
keep: save store
save store
copy move: transfer
upload download: transfer
send sent
write wrote written
take took taken
give gave given
hide hid hidden
split divide: decompose distribute
combine join: merge
sum: reduction
add: sum
many several: multiple number
every: each
measure: timing profile
long duration: time
busy: utilization usage
automatic automatically: auto
difference differ compare versus: vs difference compare
folder directory
computer machine laptop pc: computer local
supercomputer: cluster hpc
graphics card: gpu
gpu: device
processor: cpu core
ram: memory
disk space: storage
terminal console: shell
program software: application program
routine subroutine: function
flag option
package library
picture: image
chart: plot
login logon: login ssh
rank: process
simultaneously concurrently: concurrent overlap
neighbour neighbor adjacent consecutive
colour color
behaviour behavior
centre center
licence license
matrix matrices
index indices
vertex vertices`;

/** @type {Map<string, string[]>} By a word's stem. */
const SYNONYMS = new Map();
for (const line of LINES.trim().split("\n")) {
  const [asked, found = asked] = line.split(": ").map((side) => side.split(" "));
  for (const word of asked) SYNONYMS.set(stem(word), [...new Set([...(SYNONYMS.get(stem(word)) ?? []), ...found])]);
}

/**
 * @param {string} term
 * @returns {string[]}
 */
export function synonymsOf(term) {
  const own = stem(term);
  return (SYNONYMS.get(own) ?? []).filter((word) => stem(word) !== own);
}
