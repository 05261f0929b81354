// A controller as its author writes it: whole objects, one index, default options.
const { declareKind, defineController, defineIndex, Pod } = require('@evenkeel/runtime');
const { custom, reconciled } = require('./contender');

const kind = custom ? declareKind(custom) : Pod;
const byNode = defineIndex(kind, ({ spec }) => spec.nodeName);
const controller = defineController({ name: 'bench', for: kind, reads: [byNode], reconcile: reconciled });

module.exports = { controller };
