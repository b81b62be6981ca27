// Files that usually hold secrets. A password is short enough to guess from its hash, so these are not recorded at all.

const SECRET_NAMES = [
  /^\.env(?:rc|[.-].*)?$|\.env$|^\.dev\.vars$/,
  /^[._](?:netrc|npmrc|yarnrc\.yml|pypirc|pgpass|my\.cnf|htpasswd|git-credentials|vault-token|s3cfg|boto)$/,
  /^id_(?:rsa|dsa|ecdsa|ed25519)\w*$/,
  /\.(?:pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|gpg|asc|ovpn|tfvars|tfstate|secrets?|token)$/,
  /(?:^|[._-])(?:credentials?|secrets?|passwords?|tokens?|kubeconfig)(?:\.(?:json|ya?ml|toml|ini|txt|xml|properties))?$/,
  /^(?:auth|service[-_]?account.*|client_secret.*|oauth_creds)\.json$|^wp-config\.php$/,
];
const SECRET_PLACES = [
  /(?:^|\/)\.(?:ssh|aws|azure|gnupg|kube|docker|password-store|config\/(?:gh|gcloud))\//,
  /^(?:\/var)?\/run\/secrets\/|^\/etc\/g?shadow$|^\/proc\/[^/]+\/environ$/,
];
/** `.env.example` lists the names without their values. */
const TEMPLATE = /[.-](?:example|sample|template|dist)$/;

/** `env` and `printenv` show what `/proc/self/environ` holds. */
export const printsEnvironment = (program: string): boolean => program === 'env' || program === 'printenv';

export function usuallyHoldsSecrets(path: string): boolean {
  const normal = path.replaceAll('\\', '/').toLowerCase();
  // `git show HEAD:.env` names a file after a colon, and `cat .env*` before a star.
  const name = (normal.split(/[/:]/).at(-1) ?? '').replace(/\*$/, '');
  if (TEMPLATE.test(name)) return false;
  return SECRET_NAMES.some((pattern) => pattern.test(name)) || SECRET_PLACES.some((pattern) => pattern.test(normal));
}
