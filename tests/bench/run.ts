import { benchImport } from './import';

await benchImport();
