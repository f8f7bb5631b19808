module.exports = { TensorcutError: require('tensorcut').TensorcutError };
