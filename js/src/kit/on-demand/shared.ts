/** What the views import of the form's own bundle, such as Preact. The build fills this in. */
export const shared = (): unknown[] => [];
