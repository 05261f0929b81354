#!/usr/bin/env node
require('../dist/bundle/project-clone.js');
